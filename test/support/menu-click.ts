import { parseSwiftBar } from './menu-parsers.ts';

/** Runs the command of the first menu row that holds `text`, as a click would. */
export async function click(world, text) {
  const { rows } = parseSwiftBar((await world.cli('menu')).out);
  return world.cli(...rows.find((row) => row.argv && row.text.includes(text)).argv.slice(1));
}

import { parseSwiftBar } from './menu-parsers.ts';

/** Runs what a click on the first row with that text would run. */
export async function click(world, text) {
  const { rows } = parseSwiftBar((await world.cli('menu')).out);
  return world.cli(...rows.find((row) => row.argv && row.text.includes(text)).argv.slice(1));
}

import { describe, expect, it } from 'vitest';
import { click } from '../../support/menu-click.ts';
import { parseSwiftBar } from '../../support/menu-parsers.ts';
import { createWorld } from '../../support/world.ts';

describe('the Settings submenu', () => {
  it('offers only changes that config set accepts', async () => {
    const world = createWorld();
    const { rows } = parseSwiftBar((await world.cli('menu')).out);
    const commands = rows.filter(({ params }) => params.param1 === 'config').map(({ argv }) => argv.slice(1));

    expect(commands.length).toBeGreaterThan(15);
    for (const command of commands)
      expect(await world.cli(...command)).toEqual({ code: 0, out: '', err: '' });
  });

  it('turns sounds on and off with the bell', async () => {
    const world = createWorld();

    await click(world, '🔕');
    expect((await world.cli('config', 'get', 'ALERT_SOUNDS')).out).toBe('1\n');
    await click(world, '🔔');
    expect((await world.cli('config', 'get', 'ALERT_SOUNDS')).out).toBe('0\n');
  });
});

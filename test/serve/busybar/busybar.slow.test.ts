import { describe, expect, it } from 'vitest';
import { themeLoop } from '../../../render/pixel/motion.ts';
import { POSE_WORDS } from '../../../render/pixel/palette.ts';
import { encodeAnim } from '../../../serve/busybar/anim.ts';
import { decodeAnim } from '../../support/anim-decoder.ts';
import { KEY, worldWithBusyBar } from '../../support/busybar.ts';
import { FIRMWARES } from '../../support/fake-bar.ts';
import { replay } from '../../support/replay.ts';
import { configure, eventually, previewOf } from '../../support/serving.ts';
import { MINUTE, SECOND } from '../../support/world.ts';

const OTHER_APP = {
  application_name: 'other',
  elements: [{ id: 'a', type: 'text', z_index: 0, text: 'HI', font: 'small', color: '#FFFFFFFF' }],
};

const textsOn = (bar, display) =>
  bar.canvas
    .elements()
    .filter((element) => element.display === display && element.text)
    .map(({ text }) => text);

describe('what the BUSY Bar shows', () => {
  const STYLES = ['minimal', 'avatar', 'board'];
  const SHIPPING_STEPS = {
    working: 'work',
    permission: 'ask',
    waiting: 'question',
    error: 'fail',
    done: 'finish',
  };

  // Firmware 1.2.4 can show either claudebar's bitmaps or the animation, but not both.
  it.each(
    STYLES.flatMap((style) => [
      ['1.2.4', 0, style],
      ['1.4.1', 1, style],
    ]),
  )(
    'equals the preview in every state on firmware %s with motion %i, in the %s style',
    async (firmware, motion, style) => {
      const { world, bar, named, plays, showsPreview, start } = await worldWithBusyBar({
        firmware,
        settings: { BUSYBAR_STYLE: style, BUSYBAR_MOTION: motion },
      });
      await start();
      const session = named('café-shop');
      for (const [pose, step] of Object.entries(SHIPPING_STEPS)) {
        session.work()[step]();
        await plays(motion ? `${style}_${pose}` : undefined);
        await showsPreview();
      }
      const back = bar.canvas.picture('back').filter((_, index) => index % 160 < 148);
      expect(back).toEqual(await previewOf(world, '--back'));
      expect(bar.requests.filter(({ route }) => route === 'POST /assets/upload')).toHaveLength(motion);
      expect(bar.mostInFlight).toBe(1);
    },
  );

  it.each(STYLES)(
    'plays every state on firmware 1.2.4 under its own fonts, in the %s style',
    async (style) => {
      const { bar, named, plays, start } = await worldWithBusyBar({
        firmware: '1.2.4',
        settings: { BUSYBAR_STYLE: style },
      });
      await start();
      const session = named('shop');
      for (const [pose, step] of Object.entries(SHIPPING_STEPS)) {
        session.work()[step]();
        await plays(`${style}_${pose}`);
        expect(textsOn(bar, 'front')).toContain(POSE_WORDS[pose]);
      }
      expect(bar.requests.filter(({ route }) => route === 'POST /assets/upload')).toHaveLength(1);
    },
  );

  it('follows a recording of Claude Code through its states', async () => {
    const shown = [];
    const viewer = (world) => {
      const ready = worldWithBusyBar({}, world).then(async (parts) => ({
        ...parts,
        server: await parts.start(),
      }));
      return {
        async sessions() {
          const { bar, server, showsPreview } = await ready;
          server.pass(0);
          const sessions = await world.sessions();
          if (sessions.length > 0) await showsPreview();
          if (sessions.length > 0)
            shown.push(bar.playing().replace('minimal_', '').replace('thinking', 'working'));
          return sessions;
        },
      };
    };
    expect((await replay('02-permission-approved', { viewer })).wrong).toEqual([]);
    expect(shown.filter((pose, index) => pose !== shown[index - 1]).slice(-3)).toEqual([
      'permission',
      'working',
      'done',
    ]);
  });

  it('uses text and rectangles on old firmware, and takes off those that it no longer needs', async () => {
    const { bar, named, plays, start } = await worldWithBusyBar({
      firmware: '1.1.1',
      settings: { BUSYBAR_STYLE: 'board' },
    });
    const sessions = Array.from({ length: 40 }, (_, index) => named(`project-${index}`).work());
    sessions[0].ask();
    const server = await start();
    await plays('board_permission');
    expect(textsOn(bar, 'front')).toEqual(['PROJECT-0', '+31', 'ALLOW?']);
    // The rectangles are nine lights, and the line under the light of the named session.
    expect(bar.canvas.elements().filter(({ id }) => id.startsWith('front-box'))).toHaveLength(10);

    for (const session of sessions.slice(1)) session.kill();
    server.pass(0);
    await eventually(() => expect(textsOn(bar, 'back')).toEqual(['PROJECT-0', 'ALLOW?']));
    expect(textsOn(bar, 'front')).toEqual(['PROJECT-0', 'ALLOW?']);
    expect(bar.draws().map(({ status }) => status)).not.toContain(400);
  });

  it('falls back to text and rectangles when a bitmap is refused', async () => {
    const { bar, named, plays, start } = await worldWithBusyBar();
    bar.firmware = { ...bar.firmware, hasBitmaps: false };
    named('shop').work().ask();
    await start();
    await plays('minimal_permission');
    expect(textsOn(bar, 'front')).toEqual(['SHOP', 'ALLOW?']);
  });

  it.each([
    ['its version is unknown', (bar) => (bar.firmware = { ...bar.firmware, version: '7e62066' })],
    ['its storage is full', (bar) => (bar.uploadRefusal = 508)],
    ['its storage is busy', (bar) => (bar.uploadRefusal = 503)],
  ])('draws the whole picture as a still when %s', async (_, spoil) => {
    const { bar, named, showsPreview, start } = await worldWithBusyBar();
    spoil(bar);
    named('shop').work();
    await start();
    await showsPreview();
    expect(bar.playing()).toBeUndefined();
  });

  it.each(['1.2.4', '1.4.1'])(
    'equals the preview on firmware %s with motion turned off',
    async (firmware) => {
      const { bar, named, showsPreview, start } = await worldWithBusyBar({
        firmware,
        settings: { BUSYBAR_MOTION: 0 },
      });
      named('shop').work();
      await start();
      await showsPreview();
      expect([bar.playing(), bar.files.size]).toEqual([undefined, 0]);
    },
  );

  it('takes off an animation that was left behind before it draws without motion', async () => {
    const { bar, named, showsPreview, start } = await worldWithBusyBar({
      firmware: '1.2.4',
      settings: { BUSYBAR_MOTION: 0 },
    });
    const left = {
      id: 'motion',
      type: 'animation',
      z_index: 0,
      path: 'a.anim',
      section: 'default',
      loop: true,
    };
    bar.files.set('/ext/user_assets/claudebar/a.anim', encodeAnim([themeLoop()], 'bicycle0'));
    expect(bar.canvas.draw({ application_name: 'claudebar', priority: 30, elements: [left] })).toBe(200);
    named('shop').work();
    await start();
    await showsPreview();
    expect(bar.playing()).toBeUndefined();
  });

  it('tries a refused upload with a growing backoff, and says so once', async () => {
    const { bar, named, plays, showsPreview, start } = await worldWithBusyBar();
    bar.uploadRefusal = 508;
    named('shop').work();
    const server = await start();
    await showsPreview();
    for (let renewal = 1; renewal <= 10; renewal++) {
      server.pass(21 * SECOND);
      await eventually(() => expect(bar.draws()[renewal]?.status).toBe(200));
    }
    expect(bar.requests.filter(({ route }) => route === 'POST /assets/upload')).toHaveLength(3);
    expect(server.log.match(/stands still/g)).toHaveLength(1);
    bar.uploadRefusal = undefined;
    server.pass(21 * SECOND);
    await plays('minimal_working');
  });

  it('draws through the cloud with its own path and header', async () => {
    const { world, bar, named, showsPreview, start } = await worldWithBusyBar({ cloudToken: 'cloud-token' });
    configure(world, {
      BUSYBAR_TRANSPORT: 'cloud',
      BUSYBAR_CLOUD_URL: `http://${bar.address}/busybar`,
      BUSYBAR_TOKEN: 'cloud-token',
    });
    named('shop').work();
    await start();
    await showsPreview();
  });

  it('sends no key over USB', async () => {
    const { named, showsPreview, start } = await worldWithBusyBar({
      key: undefined,
      settings: { BUSYBAR_TRANSPORT: 'usb' },
    });
    named('shop').work();
    await start();
    await showsPreview();
  });
});

describe('when it draws', () => {
  it('contacts no BUSY Bar until a transport is set, and then needs no restart', async () => {
    const { bar, set, named, plays, start } = await worldWithBusyBar({
      settings: { BUSYBAR_TRANSPORT: 'off' },
    });
    named('shop').work();
    const server = await start();
    expect((await server.get('/hub')).json).toMatchObject({ device_ok: null, rendering: false });
    expect(bar.requests).toEqual([]);
    set({});
    await plays('minimal_working');
    // `serve` was asked for port 0, so it took another port when it applied the new settings.
    server.port = Number(server.log.match(/\d+(?=\/$)/gm).at(-1));
  });

  it('draws only on change, and blinks once each time a session is blocked', async () => {
    const { bar, named, plays, start } = await worldWithBusyBar();
    const server = await start();
    const session = named('shop').work().ask();
    await plays('minimal_permission');
    const before = bar.draws().length;
    for (let round = 0; round < 5; round++) {
      server.pass(SECOND);
      await server.get('/status');
    }
    server.pass(20 * SECOND);
    await eventually(() => expect(bar.draws()).toHaveLength(before + 1));
    expect(bar.blinks).toEqual(['#FF3B30FF']);

    session.work().question();
    await plays('minimal_waiting');
    expect(bar.blinks).toEqual(['#FF3B30FF', '#FF9010FF']);
  });

  it('skips the frames that came while the device was slow', async () => {
    const { bar, named, plays, start } = await worldWithBusyBar();
    const server = await start();
    const session = named('shop').work();
    await plays('minimal_working');
    let open;
    bar.gate = new Promise((resolve) => (open = resolve));
    const before = bar.draws().length;
    session.ask();
    await eventually(() => expect(bar.draws()).toHaveLength(before + 1));
    for (const [step, state] of [
      ['fail', 'ERROR'],
      ['work', 'WORKING'],
      ['finish', 'COMPLETE'],
    ]) {
      session[step]();
      expect((await server.get('/status')).json.state).toBe(state);
    }
    open();
    await plays('minimal_done');
    expect(bar.draws().flatMap(({ json }) => json().elements.map(({ section }) => section))).not.toContain(
      'minimal_error',
    );
    expect(bar.mostInFlight).toBe(1);
  });

  it.each(Object.keys(FIRMWARES))(
    'can lose the screen to another app or to Back, on firmware %s',
    async (firmware) => {
      const { bar, named, plays, start } = await worldWithBusyBar({ firmware });
      const session = named('shop').work();
      await start();
      await plays('minimal_working');
      expect(bar.canvas.draw(OTHER_APP)).toBe(200);
      session.ask();
      await eventually(() => expect(bar.draws().at(-1).status).toBe(409));
      bar.canvas.clear('other');
      await plays('minimal_permission');
      bar.press('back');
      expect(bar.faults).toEqual([]);
    },
  );

  it('does not blink with every retry while the device answers too late', async () => {
    const { bar, named, plays, start } = await worldWithBusyBar();
    const session = named('shop').work();
    const server = await start();
    await plays('minimal_working');
    let open;
    bar.gate = new Promise((resolve) => (open = resolve));
    session.ask();
    await eventually(() => expect(server.log).toContain('no answer within'));
    const before = bar.draws().length;
    open();
    await eventually(() => expect(bar.draws()).toHaveLength(before + 2));
    expect(
      bar
        .draws()
        .slice(before)
        .map(({ json }) => 'led_notification_color' in json()),
    ).toEqual([false, true]);
  });

  it('gives way to a focus session, and comes back after it', async () => {
    const { bar, named, showsPreview, start } = await worldWithBusyBar();
    bar.systemLevel = 101;
    named('shop').work().ask();
    const server = await start();
    await eventually(async () =>
      expect((await server.get('/hub')).json).toMatchObject({ device_ok: true, rendering: false }),
    );
    expect(bar.blinks).toEqual([]);
    bar.systemLevel = 10;
    await showsPreview();
    expect(bar.blinks).toHaveLength(1);
    expect(new Set(bar.draws().map(({ json }) => json().priority))).toEqual(new Set([30]));
  });

  it('repaints after an unplug, a reboot and an update to the other animation format', async () => {
    const { bar, named, plays, showsPreview, start } = await worldWithBusyBar({ firmware: '1.2.4' });
    named('shop').work();
    const server = await start();
    await plays('minimal_working');
    await eventually(() => expect(bar.listeners()).toHaveLength(1));
    await bar.unplug();
    await eventually(async () => expect((await server.get('/hub')).json.device_ok).toBe(false));
    bar.canvas.wipe();
    bar.firmware = FIRMWARES['1.4.1'];
    await bar.plugIn();
    await showsPreview();
    await eventually(() =>
      expect([...bar.files.values()].map((file) => decodeAnim(file).format)).toEqual(['bicycle1']),
    );
    expect(server.log).not.toContain(KEY);
  });

  it('uploads again what was cut short, and nothing that is whole', async () => {
    const { bar, named, plays, start } = await worldWithBusyBar();
    named('shop').work();
    const uploadsAfterARun = async () => {
      const server = await start();
      await plays('minimal_working');
      await server.stop();
      return bar.requests.filter(({ route }) => route === 'POST /assets/upload').length;
    };
    expect([await uploadsAfterARun(), await uploadsAfterARun()]).toEqual([1, 1]);
    for (const [path, file] of bar.files) bar.files.set(path, file.subarray(0, 1000));
    expect(await uploadsAfterARun()).toBe(2);
  });

  it('names a wrong key without showing it', async () => {
    const { named, start } = await worldWithBusyBar({ settings: { BUSYBAR_TOKEN: '99887766' } });
    named('shop').work();
    const server = await start();
    await eventually(() => expect(server.log).toMatch(/Access was refused .* check BUSYBAR_TOKEN/));
    expect(server.log + (await server.get('/hub')).text).not.toContain('99887766');
  });
});

describe('handing the screen back', () => {
  it.each(Object.keys(FIRMWARES))(
    'happens on exit, in an order that firmware %s survives',
    async (firmware) => {
      const { bar, named, plays, start } = await worldWithBusyBar({ firmware });
      named('shop').work();
      const server = await start();
      await plays('minimal_working');
      expect(await server.stop()).toBe(0);
      expect(bar.canvas.owner()).toBeUndefined();
    },
  );

  it('happens when all has been idle for long enough, but never to a blocked session', async () => {
    const { bar, named, plays, start } = await worldWithBusyBar({ settings: { BUSYBAR_IDLE_CLEAR_S: 15 } });
    const session = named('shop').work().ask();
    const server = await start();
    await plays('minimal_permission');
    server.pass(16 * SECOND);
    session.work().finish();
    await plays('minimal_done');
    server.pass(16 * SECOND);
    await eventually(() => expect(bar.canvas.owner()).toBeUndefined());
    await eventually(() => expect(bar.listeners()).toEqual([]));
    session.work();
    await plays('minimal_working');
  });

  it('happens by itself if serve dies, even just before a renewal', async () => {
    const { world, bar, named, plays, showsPreview, start } = await worldWithBusyBar({
      settings: { BUSYBAR_STYLE: 'board' },
    });
    named('shop').work();
    await start();
    await plays('board_working');
    world.pass(19 * SECOND);
    named('other').work();
    await showsPreview();
    bar.now = () => world.now + MINUTE;
    expect(bar.canvas.owner()).toBeUndefined();
  });

  it('follows the render mode, and in theme mode the theme that is chosen', async () => {
    const { bar, set, named, plays, start } = await worldWithBusyBar({
      settings: { BUSYBAR_RENDER_MODE: 'theme' },
    });
    named('shop').work();
    const server = await start();
    await eventually(() => expect(bar.requests.map(({ route }) => route)).toEqual(['GET /busy/snapshot']));
    bar.theme = 'claudebar';
    server.pass(3 * SECOND);
    await plays('minimal_working');
    set({ BUSYBAR_RENDER_MODE: 'off' });
    await plays(undefined);
  });
});

describe('the wheel and the buttons', () => {
  async function threeSessions() {
    const parts = await worldWithBusyBar({ settings: { BUSYBAR_STYLE: 'board' } });
    const { named, bar, start } = parts;
    const sessions = {
      done: named('done').work().finish(),
      busy: named('busy').work(),
      asks: named('asks').work().ask(),
    };
    const server = await start();
    await eventually(() => expect(bar.listeners()).toHaveLength(1));
    const focused = () => parts.world.commands.filter((argv) => argv[2] === 'focus').map((argv) => argv[3]);
    return { ...parts, ...sessions, server, focused };
  }

  it('steps through the sessions both ways, and a press goes to the one shown, once', async () => {
    const { bar, plays, done, busy, focused } = await threeSessions();
    bar.broadcast(Buffer.from([0xff, 0xff, 0xff]));
    bar.turn(1);
    await plays('board_done');
    bar.turn(-1);
    bar.turn(-1);
    await plays('board_working');
    await eventually(() => expect(bar.draws().at(-1).status).toBe(200));
    bar.press('ok');
    await eventually(async () => expect(focused()).toEqual([await busy.key()]));
    bar.turn(-1);
    await plays('board_done');
    bar.press('start');
    await eventually(async () => expect(focused()).toEqual([await busy.key(), await done.key()]));
  });

  it('returns to the session that needs you after a while, and at once for one that is newly blocked', async () => {
    const { bar, server, plays, busy } = await threeSessions();
    bar.turn(1);
    await plays('board_done');
    server.pass(11 * SECOND);
    await plays('board_permission');
    bar.turn(1);
    await plays('board_done');
    busy.question();
    await plays('board_waiting');
  });

  it('ignores a press that was meant for an app that has taken the screen', async () => {
    const { bar, focused } = await threeSessions();
    bar.canvas.draw(OTHER_APP);
    bar.press('ok');
    await eventually(() => expect(bar.listeners()).toEqual([]));
    expect(focused()).toEqual([]);
  });

  it('leaves the screen and its buttons to the user after Back, until something changes', async () => {
    const { bar, server, busy, focused, showsPreview } = await threeSessions();
    bar.press('back');
    bar.press('ok');
    for (let round = 0; round < 5; round++) await server.get('/status');
    expect(bar.canvas.owner()).toBeUndefined();
    busy.finish();
    await showsPreview();
    expect(focused()).toEqual([]);
  });
});

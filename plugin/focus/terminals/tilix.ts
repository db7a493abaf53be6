import { raiseAppOnly } from '../apps.ts';
import { run } from '../plan.ts';
import { EXACT, type Terminal } from '../terminal.ts';

const ACTIVATE = [
  ...['call', '--session', '--dest', 'com.gexperts.Tilix', '--object-path', '/com/gexperts/Tilix'],
  ...['--method', 'org.gtk.Actions.Activate', 'activate-terminal'],
];

export const tilix: Terminal = {
  name: 'Tilix',
  process: /^tilix$/,
  claims: (env) => env.TILIX_ID !== undefined,
  *focus(place, scene) {
    const id = /^[\w-]+$/.exec(place.env.TILIX_ID ?? '')?.[0];
    if (id && (yield* run('gdbus', ...ACTIVATE, `[<'${id}'>]`, '{}')).ok) return EXACT;
    return yield* raiseAppOnly(
      undefined,
      place,
      scene,
      'Tilix could not be reached over D-Bus. Check that gdbus is installed.',
    );
  },
};

import { harmless, openHookSender } from '../shared/in-process/hook-sender.ts';
import { type Pi, watchPi } from './watch.ts';

export default harmless((pi: Pi) => watchPi(pi, openHookSender('pi')));

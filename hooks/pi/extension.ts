import { ignoringErrors, openHookSender } from '../shared/in-process/hook-sender.ts';
import { type Pi, watchPi } from './watch.ts';

export default ignoringErrors((pi: Pi) => watchPi(pi, openHookSender('pi')));

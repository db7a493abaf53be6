import { harmless, openCourier } from '../in-process/courier.ts';
import { type Pi, watchPi } from './watch.ts';

export default harmless((pi: Pi) => watchPi(pi, openCourier('pi')));

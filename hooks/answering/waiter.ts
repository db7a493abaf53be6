// The entry point of a hook that waits for the answer to one request. It prints that request's reply and nothing
// else, so whatever goes wrong here leaves the agent's dialog as it was.
import { realSystem } from '../../core/system/system.ts';
import { waitForReply } from './wait.ts';

const stop = new AbortController();
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.once(signal, () => stop.abort());

void waitForReply(process.argv[2] ?? '', realSystem(), stop.signal).then(
  (reply) => reply && process.stdout.write(reply),
);

// The wheel and the buttons, from the protobuf messages on the Bar's WebSocket.
import { PbfReader } from 'pbf';
import WebSocket from 'ws';

/** `wipe`: Back or the mode switch, either of which clears the screen. `drop`: the Bar has gone, perhaps to restart. */
export type Input = { kind: 'turn'; notches: number } | { kind: 'press' | 'wipe' | 'drop' };

const STATE_UPDATES = 2;
const UPDATE_INPUT = 11;
const BUTTON = 1;
const SWITCH = 2;
const ENCODER = 3;
const BACK_BUTTON = 1;
const PRESSED = 0;

/** The Bar pings every 10 s, and its stream has been seen to fall silent without closing. */
const SILENCE_LIMIT_MS = 25_000;
const RECONNECT_AFTER_MS = 2000;

/** The messages in one field of a message. */
function nested(message: Uint8Array, field: number): Uint8Array[] {
  const reader = new PbfReader(message);
  return reader.readFields(
    (tag, found: Uint8Array[]) => void (tag === field && found.push(reader.readBytes())),
    [],
  );
}

/** A field that is zero is left out. */
function numberIn(message: Uint8Array, field: number, isSigned = false): number {
  const reader = new PbfReader(message);
  let value = 0;
  reader.readFields((tag) => {
    if (tag === field) value = isSigned ? reader.readSVarint() : reader.readVarint();
  }, undefined);
  return value;
}

function inputsIn(state: Uint8Array): Input[] {
  const events = nested(state, STATE_UPDATES).flatMap((update) => nested(update, UPDATE_INPUT));
  return events.flatMap((event): Input[] => [
    ...nested(event, BUTTON)
      .filter((button) => numberIn(button, 2) === PRESSED)
      .map((button): Input => ({ kind: numberIn(button, 1) === BACK_BUTTON ? 'wipe' : 'press' })),
    ...nested(event, SWITCH).map((): Input => ({ kind: 'wipe' })),
    ...nested(event, ENCODER).map((encoder): Input => ({
      kind: 'turn',
      notches: numberIn(encoder, 1, true),
    })),
  ]);
}

/** Stays connected until the function that it returns is called. */
export function listen(url: string, onInput: (input: Input) => void): () => void {
  let socket: WebSocket;
  let timer: NodeJS.Timeout;

  function take(message: Buffer, isBinary: boolean): void {
    try {
      if (isBinary) inputsIn(message).forEach(onInput);
    } catch {
      // A message of some later firmware is no reason to stop listening.
    }
  }

  function connect(): void {
    let wasOpen = false;
    socket = new WebSocket(url, { perMessageDeflate: false, maxPayload: 1024 * 1024 });
    timer = setTimeout(() => socket.terminate(), SILENCE_LIMIT_MS);
    for (const sign of ['message', 'ping']) socket.on(sign, () => timer.refresh());
    socket
      .on('open', () => {
        wasOpen = true;
        socket.send(JSON.stringify({ enable: true }));
      })
      .on('message', take)
      // Its message may hold the key, and `close` follows.
      .on('error', () => undefined)
      .on('close', () => {
        clearTimeout(timer);
        timer = setTimeout(connect, RECONNECT_AFTER_MS);
        if (wasOpen) onInput({ kind: 'drop' });
      });
  }

  connect();
  return () => {
    clearTimeout(timer);
    socket.removeAllListeners('close').removeAllListeners('message').terminate();
  };
}

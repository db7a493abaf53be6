// Reads the BUSY Bar's wheel and buttons from the protobuf messages on its WebSocket.
import { PbfReader } from 'pbf';
import WebSocket from 'ws';

/**
 * `wipe`: the Back button or the mode switch was used, and either clears the screen. `drop`: the connection
 * was lost, perhaps because the device is restarting.
 */
export type Input = { kind: 'turn'; notches: number } | { kind: 'press' | 'wipe' | 'drop' };

const STATE_UPDATES = 2;
const UPDATE_INPUT = 11;
const BUTTON = 1;
const SWITCH = 2;
const ENCODER = 3;
const BACK_BUTTON = 1;
const PRESSED = 0;

/** The device pings every 10 s, and its stream has been seen to fall silent without closing. */
const SILENCE_LIMIT_MS = 25_000;
const RECONNECT_AFTER_MS = 2000;

/** The messages nested in one field of a protobuf message. */
function nested(message: Uint8Array, field: number): Uint8Array[] {
  const reader = new PbfReader(message);
  const found: Uint8Array[] = [];
  reader.readFields((tag) => {
    if (tag === field) found.push(reader.readBytes());
  }, undefined);
  return found;
}

/** Reads a number field. Protobuf omits a field whose value is zero, so a missing field gives 0. */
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

/** Listens for input, reconnecting as needed, until the returned function is called. */
export function listen(url: string, onInput: (input: Input) => void): () => void {
  let socket: WebSocket;
  let timer: NodeJS.Timeout;

  function onMessage(message: Buffer, isBinary: boolean): void {
    try {
      if (isBinary) inputsIn(message).forEach(onInput);
    } catch {
      // A message that cannot be parsed, perhaps from newer firmware, is ignored.
    }
  }

  function connect(): void {
    let wasOpen = false;
    socket = new WebSocket(url, { perMessageDeflate: false, maxPayload: 1024 * 1024 });
    timer = setTimeout(() => socket.terminate(), SILENCE_LIMIT_MS);
    for (const eventName of ['message', 'ping']) socket.on(eventName, () => timer.refresh());
    socket
      .on('open', () => {
        wasOpen = true;
        socket.send(JSON.stringify({ enable: true }));
      })
      .on('message', onMessage)
      // The error is not logged, since its message may contain the token. A `close` event follows it.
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

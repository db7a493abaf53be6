// The tests' fake BUSY Bar, with types for as much of it as the examples use.

export interface FakeBusyBar {
  address: string;
  faults: string[];
  streamsScreen: boolean;
  gate: Promise<unknown>;
  canvas: { owner: () => string | undefined; picture: (display: 'front') => number[] };
  draws: () => { status: number; json: () => { application_name: string } }[];
  onDraw: () => void;
  playing: () => string | undefined;
  close: () => Promise<void>;
}

// The path is kept out of the `import()`, or the type checker would follow it into the tests.
const MODULE = '../../test/support/fake-bar.ts';

export const { fakeBar } = (await import(MODULE)) as {
  fakeBar: (options?: { key: string; host: string }) => Promise<FakeBusyBar>;
};

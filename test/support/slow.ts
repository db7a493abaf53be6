/** Helpers that start real processes or wait on real time call this, which keeps the quick set quick. */
export function refuseInQuickSet(what) {
  if (process.env.CLAUDEBAR_TEST_QUICK)
    throw new Error(`A test that uses ${what} is slow: put it in a file named *.slow.test.ts.`);
}

/** The file name of the floating board's script, which runs in a browser. */
export const PAGE_BUNDLE = 'page.mjs';

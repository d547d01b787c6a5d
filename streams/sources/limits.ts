/** The longest value of each field, in UTF-16 code units. Every store takes whatever passes these. */
export const fieldLimits = {
  source: 100,
  id: 200,
  thread: 200,
  parent: 200,
  author: 200,
  board: 200,
  title: 2_000,
  url: 4_000,
  text: 1_000_000,
} as const;

export const LATEST_TIME = Date.UTC(2200, 0, 1);
export const MESSAGES_PER_PUSH = 50_000;

export const fileLimits = {
  /** Room for the longest text with every character written as a JSON escape. */
  rowCharacters: 8_000_000,
  nesting: 500,
  /** Excel's own limit. */
  columns: 16_384,
  /** Excel's million rows, with 30 cells in each that no other cell repeats. */
  workbookStrings: 2 ** 25,
  /** Text packs about 5 to 1, a file of identical rows 300 to 1, and a bomb 1,000 to 1. */
  packingRatio: 500,
  /** Up to this size, the ratio does not matter. */
  harmlessBytes: 32 * 2 ** 20,
} as const;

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

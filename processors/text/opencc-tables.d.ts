declare module 'opencc-js/dict/*' {
  /** Pairs of `from to`, with `|` between them. */
  const pairs: string;
  export default pairs;
}

/** Words that must come out whole, however jieba has cut them. */
export class WordList {
  /** Each start of a word, and whether it is a word itself. */
  readonly #starts = new Map<string, boolean>();

  constructor(words: readonly string[]) {
    for (const word of words) {
      for (let end = 1; end < word.length; end++) this.#starts.getOrInsert(word.slice(0, end), false);
      this.#starts.set(word, true);
    }
  }

  /** Joins each run of pieces that spells a word, leftmost and longest first. */
  join(pieces: string[]): string[] {
    if (this.#starts.size === 0) return pieces;
    const joined: string[] = [];
    for (let next = 0; next < pieces.length;) {
      let word = pieces[next++]!;
      for (let run = word, at = next; at < pieces.length && this.#starts.has(run);) {
        run += pieces[at++];
        if (this.#starts.get(run)) [word, next] = [run, at];
      }
      joined.push(word);
    }
    return joined;
  }
}

/** Words that must come out whole, however jieba has cut them. */
export class WordList {
  /** Each start of a word, and whether it is a word itself. */
  readonly #starts = new Map<string, boolean>();
  /** Looking a new string up costs more than all else here, and its first character rules most out. */
  readonly #initials = new Set<number>();

  constructor(words: readonly string[]) {
    for (const word of words) {
      for (let end = 1; end < word.length; end++) this.#starts.getOrInsert(word.slice(0, end), false);
      this.#starts.set(word, true);
      this.#initials.add(word.charCodeAt(0));
    }
  }

  /** Joins each run of pieces that spells a word, leftmost and longest first. */
  join(pieces: string[]): string[] {
    if (this.#starts.size === 0) return pieces;
    const joined: string[] = [];
    for (let next = 0; next < pieces.length;) {
      let word = pieces[next++]!;
      const mayStart = this.#initials.has(word.charCodeAt(0));
      for (let run = word, at = next; mayStart && at < pieces.length && this.#starts.has(run);) {
        run += pieces[at++];
        if (this.#starts.get(run)) [word, next] = [run, at];
      }
      joined.push(word);
    }
    return joined;
  }
}

interface State<T> {
  readonly next: Map<number, State<T>>;
  readonly values: T[];
  /** The longest proper suffix of this state's letters that is also a state, and the longest that has values. */
  fallback: State<T> | undefined;
  shorter: State<T> | undefined;
}

function newState<T>(): State<T> {
  return { next: new Map(), values: [], fallback: undefined, shorter: undefined };
}

/** Aho-Corasick: finds any number of keys in one pass. */
export class Automaton<T> {
  readonly #root = newState<T>();

  constructor(entries: Iterable<readonly [key: readonly number[], value: T]>) {
    for (const [key, value] of entries)
      key.reduce((state, letter) => state.next.getOrInsertComputed(letter, newState<T>), this.#root).values.push(value);
    const queue = [this.#root];
    for (const state of queue)
      for (const [letter, child] of state.next) {
        child.fallback = this.#step(state.fallback, letter);
        child.shorter = child.fallback.values.length ? child.fallback : child.fallback.shorter;
        queue.push(child);
      }
  }

  /** Reports each key in `letters`, with the offset after its last letter. */
  scan(letters: readonly number[], found: (value: T, after: number) => void): void {
    let state = this.#root;
    for (let at = 0; at < letters.length; at++) {
      state = this.#step(state, letters[at] ?? 0);
      for (let ending: State<T> | undefined = state; ending; ending = ending.shorter)
        for (const value of ending.values) found(value, at + 1);
    }
  }

  #step(from: State<T> | undefined, letter: number): State<T> {
    for (let state = from; state; state = state.fallback) {
      const next = state.next.get(letter);
      if (next) return next;
    }
    return this.#root;
  }
}

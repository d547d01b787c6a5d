import { Queue } from '../hotspots/order.ts';

/** The first few of any number of items, found without holding or sorting the rest. */
export class Foremost<Item> {
  readonly #order: (a: Item, b: Item) => number;
  readonly #lastFirst: Queue<Item>;
  #room: number;

  constructor(size: number, order: (a: Item, b: Item) => number) {
    this.#room = size;
    this.#order = order;
    this.#lastFirst = new Queue((a, b) => order(b, a));
  }

  offer(item: Item): void {
    if (this.#room > 0) this.#room--;
    else if (this.#order(item, this.#lastFirst.first as Item) < 0) this.#lastFirst.dropFirst();
    else return;
    this.#lastFirst.add(item);
  }

  /** Gives them up, in order. */
  take(): Item[] {
    const items: Item[] = [];
    for (; this.#lastFirst.first !== undefined; this.#lastFirst.dropFirst()) items.push(this.#lastFirst.first);
    this.#room += items.length;
    return items.reverse();
  }
}

export function foremost<Item>(items: Iterable<Item>, size: number, order: (a: Item, b: Item) => number): Item[] {
  const kept = new Foremost(size, order);
  for (const item of items) kept.offer(item);
  return kept.take();
}

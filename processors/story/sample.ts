import type { Message } from '../../topics/messages.ts';
import { sketchOf } from '../hotspots/copies.ts';
import { earliestFirst, openingOf } from './citation.ts';
import { foremost } from './foremost.ts';

const CHARACTERS_READ = 1200;

/** Most noticed first and then, since a site may count nothing, those that say most. */
function weightiestFirst(a: Message, b: Message): number {
  return b.weight - a.weight || b.keywords.length - a.keywords.length || earliestFirst(a, b);
}

/** The weightiest messages, one to a wording, so that copies leave room for whatever else is said. */
export class Sample {
  readonly #size: number;
  #byWording = new Map<string, Message>();
  /** Enough wordings have a message as good as this one. */
  #bar: Message | undefined;

  constructor(size: number) {
    this.#size = size;
  }

  offer(message: Message): void {
    if (this.#bar && weightiestFirst(message, this.#bar) > 0) return;
    const text = openingOf(message.text, CHARACTERS_READ);
    const wording = sketchOf(text).join() || text;
    const held = this.#byWording.get(wording);
    if (!held || weightiestFirst(message, held) < 0) this.#byWording.set(wording, { ...message, text });
    if (this.#byWording.size < 2 * this.#size) return;
    const best = foremost(this.#byWording, this.#size, (a, b) => weightiestFirst(a[1], b[1]));
    this.#byWording = new Map(best);
    this.#bar = best.at(-1)?.[1];
  }

  best(): Message[] {
    return foremost(this.#byWording.values(), this.#size, weightiestFirst);
  }
}

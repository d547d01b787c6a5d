import { keyOf } from '../../topics/topic.ts';
import { type Citation, cite, earliestFirst } from './citation.ts';
import { foremost } from './foremost.ts';

const PLACES = 20;

export interface Arrival {
  /** The earliest message there, which names the place. */
  readonly first: Citation;
  readonly count: number;
}

export interface Places {
  readonly total: number;
  /** The first that the story reached, in order. */
  readonly items: Arrival[];
}

/** When a story reached each place of one kind. */
export class Arrivals {
  readonly #placeOf: (message: Citation) => string | null;
  readonly #places = new Map<string, { first: Citation; count: number }>();

  constructor(placeOf: (message: Citation) => string | null) {
    this.#placeOf = placeOf;
  }

  add(message: Citation): void {
    const place = this.#placeOf(message);
    if (place === null) return;
    const arrival = this.#places.getOrInsertComputed(place, () => ({ first: cite(message), count: 0 }));
    arrival.count++;
    if (earliestFirst(message, arrival.first) < 0) arrival.first = cite(message);
  }

  inOrder(): Places {
    const items = foremost(this.#places.values(), PLACES, (a, b) => earliestFirst(a.first, b.first));
    return { total: this.#places.size, items };
  }
}

export const bySource = ({ source }: Citation): string => source;
export const byBoard = ({ source, board }: Citation): string | null => (board ? keyOf(source, board) : null);

import { combine, hashOf } from '../../processors/keywords/hash.ts';

/** A row of the labelled hotspots. An unrelated post has no event. */
export interface Post {
  id: string;
  text: string;
  time: string;
  event: string | null;
}

/** How many posts to keep of an event that has `size`, or of the unrelated ones. `place` is the event's in a shuffle. */
type Recipe = (size: number, place: number | null) => number;

const recipes: Record<string, Recipe> = {
  'Six events, half the chatter': (size, place) => (place === null ? size / 2 : place < 6 ? size : 0),
  'Two events, all the chatter': (size, place) => (place === null || place < 2 ? size : 0),
  'Three events, no chatter': (size, place) => (place !== null && place < 3 ? size : 0),
  'A third of everything': (size) => size / 3,
  'Sizes dealt anew, 250 down to 12': (size, place) => (place === null ? size : 250 * 0.76 ** place),
  'Twenty posts an event, all the chatter': (size, place) => (place === null ? size : 20),
};
const DRAWS = 4;

/** Days that the same posts might have made, a few draws of each kind. They are the same in every run. */
export function mixesOf(posts: Post[]): [name: string, draws: Post[][]][] {
  return Object.entries(recipes).map(([name, recipe]) => [
    name,
    Array.from({ length: DRAWS }, (_, seed) => draw(posts, recipe, seed)),
  ]);
}

/** The same day, with each unrelated post replaced by one of these texts that it does not have. */
export function withOtherChatter(posts: Post[], others: { text: string }[]): Post[] {
  const unseen = new Set(others.map(({ text }) => text)).difference(new Set(posts.map(({ text }) => text)));
  const texts = shuffled([...unseen], String, 0);
  return posts.map((post, at) => (post.event === null ? { ...post, text: texts[at]! } : post));
}

function shuffled<T>(items: T[], keyOf: (item: T) => string, seed: number): T[] {
  return items.toSorted((a, b) => combine(seed, hashOf(keyOf(a))) - combine(seed, hashOf(keyOf(b))));
}

function draw(posts: Post[], recipe: Recipe, seed: number): Post[] {
  const byEvent = Map.groupBy(posts, ({ event }) => event);
  const events = shuffled(
    [...byEvent.keys()].filter((event) => event !== null),
    String,
    seed,
  );
  return [...byEvent].flatMap(([event, own]) =>
    shuffled(own, ({ id }) => id, seed).slice(0, recipe(own.length, event === null ? null : events.indexOf(event))),
  );
}

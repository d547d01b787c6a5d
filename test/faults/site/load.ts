import { setTimeout as sleep } from 'node:timers/promises';
import { chatter, spam } from '../../../deploy/demo/background.ts';
import { stories } from '../../../deploy/demo/stories.ts';
import type { Random } from '../../../streams/training/random.ts';

export const RULES = ['涨价', '投诉'];
const STEP_MS = 1000;
const PER_STEP = 4;

export interface Sent {
  source: string;
  id: string;
  level: 'post' | 'reply' | 'comment';
  thread?: string;
  parent?: string;
  title?: string;
  text: string;
  author: string;
  time: string;
  likes: number;
}

export const pick = <T>(items: readonly T[], random: Random) => items[Math.floor(random() * items.length)];

/** One producer. It sends each batch until that is acknowledged, and keeps a ledger of what was. */
export class Load {
  /** By id, each state that a message has had, in order. */
  readonly ledger = new Map<string, Sent[]>();
  /** By `RULE SOURCE/ID`, when the first state that matches was first sent. */
  readonly alerts = new Map<string, number>();
  refusals = 0;
  readonly #source: string;
  readonly #random: Random;
  readonly #latest: Sent[] = [];
  readonly #posts = stories.map((): Sent[] => []);
  readonly #running: Promise<void>;
  #steps = 0;
  #stopping = false;
  #abandoned = false;

  constructor(source: string, random: Random, send: (batch: Sent[]) => Promise<unknown>) {
    this.#source = source;
    this.#random = random;
    this.#running = this.#run(send);
  }

  async stop({ abandon = false } = {}) {
    [this.#stopping, this.#abandoned] = [true, abandon];
    if (!abandon) await this.#running;
  }

  async #run(send: (batch: Sent[]) => Promise<unknown>) {
    while (!this.#stopping) {
      const [batch, sentAt] = [this.#batch(), Date.now()];
      while (
        !(await send(batch).then(
          () => true,
          () => false,
        ))
      ) {
        if (this.#abandoned) return;
        this.refusals++;
        await sleep(250);
      }
      for (const message of batch) {
        const states = this.ledger.getOrInsert(message.id, []);
        if (states.at(-1) !== message) states.push(message);
        for (const rule of RULES.filter((word) => `${message.title} ${message.text}`.includes(word)))
          this.alerts.getOrInsert(`${rule} ${message.source}/${message.id}`, sentAt);
      }
      await sleep(STEP_MS);
    }
  }

  /** New messages, of which the first always matches a rule, and an older one edited, recounted or repeated. */
  #batch() {
    const at = Math.floor(this.#random() * this.#latest.length);
    const old = this.#latest[at];
    const batch = Array.from({ length: PER_STEP }, (_, index) => this.#write(index === 0 ? '我要投诉。' : ''));
    this.#steps++;
    if (!old) return batch;
    const edited = { ...old, text: `${old.text}${pick(['补充一下。', '已经投诉了。'], this.#random)}` };
    this.#latest[at] = pick([edited, { ...old, likes: old.likes + 7 }, old], this.#random);
    return [...batch, this.#latest[at]];
  }

  #write(ending: string) {
    const random = this.#random;
    const worded = (line: string) => line.replace(/\{(.*?)\}/g, (_, choices) => pick(choices.split('|'), random));
    // A new story starts every minute or so.
    const number = Math.floor(random() * Math.min(stories.length, 2 + this.#steps / 60));
    const { posts, reports, opinions } = stories[number];
    const post = pick(this.#posts[number], random);
    const luck = random();
    const [title, text] = pick(luck < 0.08 ? spam : posts, random);
    const shared = {
      source: this.#source,
      id: String(this.#latest.length + 1),
      author: `网友${Math.floor(random() * 500)}`,
      time: new Date().toISOString(),
      likes: Math.floor(random() * 20),
    };
    const answer = pick(luck > 0.9 ? chatter : [...reports, ...opinions], random);
    const message: Sent =
      luck < 0.35 || !post
        ? { ...shared, level: 'post', title: worded(title), text: worded(text) + ending }
        : {
            ...shared,
            level: luck < 0.7 ? 'reply' : 'comment',
            thread: post.id,
            parent: post.id,
            text: worded(answer) + ending,
          };
    if (message.level === 'post' && luck >= 0.08) this.#posts[number].push(message);
    this.#latest.push(message);
    return message;
  }
}

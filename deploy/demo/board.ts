export interface Words {
  text: string;
  author: string;
}

export interface Comment extends Words {
  time: number;
}

/** A thread's opening post or one of its replies, which Discuz! numbers alike. */
export interface Floor extends Comment {
  id: number;
  /** Newest first, as Discuz! shows them. */
  comments: Comment[];
}

export interface Thread {
  id: number;
  title: string;
  pinned: boolean;
  views: number;
  opening: Floor;
  replies: Floor[];
}

const MAX_THREADS = 300;

/** The demo forum's one board. Its quietest thread goes whenever it is full, so it can run for ever. */
export class Board {
  /** From the least to the most recently active. */
  readonly #threads = new Map<number, Thread>();
  readonly #floors = new Map<number, Floor>();
  #lastThreadId = 0;
  #lastFloorId = 0;

  post({ title, ...words }: Words & { title: string }, time: number, pinned = false): Thread {
    const opening = this.#addFloor(words, time);
    const thread: Thread = { id: ++this.#lastThreadId, title, pinned, views: 1, opening, replies: [] };
    this.#threads.set(thread.id, thread);
    if (this.#threads.size > MAX_THREADS) this.#dropQuietest();
    return thread;
  }

  reply(threadId: number, words: Words, time: number): Floor {
    const thread = this.#threads.get(threadId);
    if (!thread) throw new Error(`The demo forum has no thread ${threadId}`);
    const reply = this.#addFloor(words, time);
    thread.replies.push(reply);
    this.#threads.delete(threadId);
    this.#threads.set(threadId, thread);
    return reply;
  }

  /** As on Discuz!, a comment changes nothing in its thread's list entry. */
  comment(floorId: number, { text, author }: Words, time: number): void {
    const floor = this.#floors.get(floorId);
    if (!floor) throw new Error(`The demo forum has no reply ${floorId}`);
    floor.comments.unshift({ text, author, time });
  }

  thread(id: number): Thread | undefined {
    return this.#threads.get(id);
  }

  floor(id: number): Floor | undefined {
    return this.#floors.get(id);
  }

  /** Pinned threads, then the rest by their last reply. */
  list(): Thread[] {
    return [...this.#threads.values()].reverse().sort((a, b) => Number(b.pinned) - Number(a.pinned));
  }

  #addFloor({ text, author }: Words, time: number): Floor {
    const floor = { id: ++this.#lastFloorId, text, author, time, comments: [] };
    this.#floors.set(floor.id, floor);
    return floor;
  }

  #dropQuietest(): void {
    const thread = this.#threads.values().find(({ pinned }) => !pinned);
    if (!thread) return;
    this.#threads.delete(thread.id);
    for (const floor of [thread.opening, ...thread.replies]) this.#floors.delete(floor.id);
  }
}

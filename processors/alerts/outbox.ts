import { APP, type Channel } from '../../topics/alerting.ts';
import type { ControlSnapshot } from '../../topics/control.ts';
import { type Delivery, deliveries } from '../../topics/deliveries.ts';
import type { Receipt } from '../../topics/desk.ts';
import type { Notice } from '../../topics/notices.ts';
import { type IsDeleted, redactDelivery } from '../intake/redact.ts';
import type { Context, Table } from '../processor.ts';
import type { Capacity } from './capacity.ts';
import { fold, itemOfStory, newDelivery } from './fold.ts';
import { dueAtOf, type Hold, summaryHold, summaryReadyAt } from './holds.ts';
import { type Pace, type Pending, Queue } from './queue.ts';
import { type Address, addressKey } from './routing.ts';

const IN_APP: Capacity = { burst: 1, everyMs: 0, shows: 100, reader: 'program' };
/** For a channel that is gone, or was saved a moment ago and is not in the snapshot yet. */
const UNKNOWN: Capacity = { burst: 1, everyMs: 1_000, shows: 10, reader: 'person' };
/** Past this many at one address, a program's alerts fold too, so that a dead receiver cannot fill memory. */
const MOST_PENDING = 200;

/** Every delivery that has not ended, by address. Addresses share nothing, so a dead channel delays no other. */
export class Outbox {
  readonly #context: Context;
  readonly #capacityOfType: (type: string) => Capacity;
  readonly #saved: Table<Pending>;
  readonly #paces: Table<Pace>;
  readonly #queues = new Map<string, { address: Address; queue: Queue }>();
  readonly #changed = new Set<Pending>();
  #control: ControlSnapshot | undefined;
  #channels = new Map<string, Channel>();

  constructor(context: Context, capacityOfType: (type: string) => Capacity) {
    this.#context = context;
    this.#capacityOfType = capacityOfType;
    this.#saved = context.table('pending');
    this.#paces = context.table('paces');
    const saved = Array.from(this.#saved.entries(), ([, pending]) => pending);
    for (const pending of saved.sort((a, b) => a.delivery.createdAt - b.delivery.createdAt))
      this.#queueAt(pending.delivery).pending.set(pending.delivery.id, pending);
  }

  /** Lets changed settings reach what is already held, and tries a failing channel again once it has been edited. */
  adopt(control: ControlSnapshot, now: number): void {
    if (control === this.#control) return;
    const before = this.#channels;
    this.#control = control;
    this.#channels = new Map(control.channels.map((channel) => [channel.name, channel]));
    for (const { address, queue } of this.#queues.values()) {
      for (const pending of queue.withState('waiting')) this.#reschedule(pending, dueAtOf(pending, control));
      if (before.get(address.channel) !== this.#channels.get(address.channel)) this.#hurry(queue, now);
    }
  }

  capacityAt({ channel }: Address): Capacity {
    const type = this.#channels.get(channel)?.type;
    return channel === APP ? IN_APP : type ? this.#capacityOfType(type) : UNKNOWN;
  }

  /** Whether an alert of this story is about to go there, so that a copy can go with it. */
  isAboutToShow(address: Address, story: string | null): boolean {
    const open = this.#queueAt(address).holding('alert');
    return open !== undefined && itemOfStory(open.delivery, story) !== undefined;
  }

  /** For each subscription that holds alerts for a digest or for quiet hours, when it took the oldest. */
  heldSince(): Map<string, number> {
    const since = new Map<string, number>();
    for (const { queue } of this.#queues.values()) {
      for (const { delivery, subscriptions } of queue.withState('waiting')) {
        if (delivery.reason !== 'digest' && delivery.reason !== 'quiet') continue;
        for (const name of subscriptions) since.set(name, Math.min(since.get(name) ?? Infinity, delivery.createdAt));
      }
    }
    return since;
  }

  /** Folds an alert into the delivery with its hold, or begins one. */
  enclose(address: Address, notice: Notice, hold: Hold, now: number): Delivery {
    const queue = this.#queueAt(address);
    const capacity = this.capacityAt(address);
    const { key, reason, readyAt, dueAt, subscription } = hold;
    const pending = queue.holding(key) ?? {
      delivery: { ...newDelivery({ ...address, reason, zone: subscription.zone }, notice.id, now), dueAt },
      hold: key,
      subscriptions: [],
      readyAt,
      triedAt: null,
    };
    const { delivery, subscriptions } = pending;
    queue.pending.set(delivery.id, pending);
    fold(delivery, notice, capacity);
    if (!subscriptions.includes(subscription.name)) subscriptions.push(subscription.name);
    delivery.dueAt = Math.min(delivery.dueAt, dueAt);
    const isFull = capacity.reader === 'program' && reason !== 'summary' && delivery.count >= capacity.shows;
    if (isFull && queue.pending.size < MOST_PENDING) pending.hold = null;
    this.#changed.add(pending);
    return delivery;
  }

  /** Keeps a backfill's summaries waiting for the rest of it. */
  prolong(backfill: string, now: number): void {
    for (const { queue } of this.#queues.values()) {
      const pending = queue.holding(summaryHold(backfill));
      if (!pending) continue;
      pending.readyAt = summaryReadyAt(backfill, pending.delivery.createdAt, now);
      this.#reschedule(pending, dueAtOf(pending, this.#context.control()));
    }
  }

  /** Sends a delivery at the channel's next turn, whether it is held, failing or long ended. */
  post(given: Delivery, now: number): void {
    const queue = this.#queueAt(given);
    const delivery = queue.pending.get(given.id)?.delivery ?? { ...given, bare: false };
    const isUnderWay = queue.pending.has(given.id) && delivery.state === 'sending';
    // A waiting delivery is stored without its alerts, so a stale copy of one has nothing to say.
    if (isUnderWay || (delivery.count > 0 && delivery.items.length === 0)) return;
    Object.assign(delivery, { state: 'waiting', dueAt: now });
    const pending: Pending = { delivery, hold: null, subscriptions: [], readyAt: now, triedAt: null, byHand: true };
    this.#changed.delete(queue.pending.get(given.id) as Pending);
    queue.pending.set(delivery.id, pending);
    this.#changed.add(pending);
  }

  /** What has yet to go out says that these messages were deleted. */
  erase(isDeleted: IsDeleted): void {
    for (const pending of this.#queues.values().flatMap(({ queue }) => queue.pending.values())) {
      const { items } = redactDelivery(pending.delivery, isDeleted);
      if (items === pending.delivery.items) continue;
      pending.delivery.items = items;
      this.#changed.add(pending);
    }
  }

  receive(receipt: Receipt, now: number): void {
    for (const { address, queue } of this.#queues.values()) {
      const pending = queue.pending.get(receipt.delivery);
      if (pending?.delivery.state !== 'sending' || pending.delivery.attempts !== receipt.attempt) continue;
      this.#settle(queue, pending, receipt, now);
      this.#paces.set(addressKey(address), queue.pace);
      if (receipt.result === 'sent' && receipt.attempt > 1) this.#hurry(queue, now);
    }
  }

  /** Begins each attempt whose time has come, and saves what has changed. Returns when the next one is due. */
  flush(now: number): number {
    let dueAt = Infinity;
    for (const { address, queue } of this.#queues.values()) {
      const capacity = this.capacityAt(address);
      let next = queue.next(capacity, now);
      for (; next && next.at <= now; next = queue.next(capacity, now)) {
        queue.begin(next.pending, now);
        this.#changed.add(next.pending);
        // The gateway reads `deliveries`, so in the app the record itself is the message.
        if (address.channel === APP)
          this.#settle(queue, next.pending, { result: 'sent', error: null, pauseUntil: null }, now);
      }
      dueAt = Math.min(dueAt, next?.at ?? Infinity);
    }
    for (const pending of this.#changed) this.#save(pending, now);
    this.#changed.clear();
    return dueAt;
  }

  /** At most one of alerts and one briefing for each channel. */
  underWay(): Delivery[] {
    return [...this.#queues.values()].flatMap(({ queue }) =>
      queue.withState('sending').map(({ delivery }) => delivery),
    );
  }

  #queueAt({ channel, user }: Address): Queue {
    const address = { channel, user };
    const open = (key: string) => ({ address, queue: new Queue(this.#paces.get(key)) });
    return this.#queues.getOrInsertComputed(addressKey(address), open).queue;
  }

  #settle(queue: Queue, pending: Pending, receipt: Parameters<Queue['settle']>[1], now: number): void {
    queue.settle(pending, receipt, this.capacityAt(pending.delivery), now);
    if (pending.delivery.state !== 'retrying') queue.pending.delete(pending.delivery.id);
    this.#changed.add(pending);
  }

  #hurry(queue: Queue, now: number): void {
    for (const pending of queue.withState('retrying')) this.#reschedule(pending, Math.min(pending.delivery.dueAt, now));
  }

  #reschedule(pending: Pending, dueAt: number): void {
    if (pending.delivery.dueAt === dueAt) return;
    pending.delivery.dueAt = dueAt;
    this.#changed.add(pending);
  }

  #save(pending: Pending, now: number): void {
    const { delivery } = pending;
    // The store keeps the latest, and the outbox may have moved to a host whose clock is behind.
    delivery.updatedAt = Math.max(now, delivery.updatedAt);
    if (delivery.state === 'sent' || delivery.state === 'failed') this.#saved.delete(delivery.id);
    else this.#saved.set(delivery.id, pending);
    // A digest grows all day, and would repeat its alerts each time.
    this.#context.emit(deliveries.put(delivery.state === 'waiting' ? { ...delivery, items: [] } : delivery));
  }
}

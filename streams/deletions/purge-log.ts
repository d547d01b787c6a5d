import { join } from 'node:path';
import { type IsDeleted, redactDelivery, redactNotice } from '../../processors/intake/redact.ts';
import { alerts, liveAlerts } from '../../topics/alerts.ts';
import { deadLetters } from '../../topics/dead-letters.ts';
import { deliveries } from '../../topics/deliveries.ts';
import { hotspots } from '../../topics/hotspots.ts';
import { messageKey } from '../../topics/message-fields.ts';
import { messages, rejected } from '../../topics/messages.ts';
import { inbox } from '../../topics/notices.ts';
import type { Topic } from '../../topics/topic.ts';
import { decode, encode } from '../../topics/wire.ts';
import { deletedIn } from '../dead-letters/contents.ts';
import type { Log } from '../log/log.ts';
import { EmbeddedView } from '../log/views/embedded-view.ts';

/** Takes deleted messages, by their keys, out of the topics that an embedded log keeps once they are consumed. */
export async function purgeLog(log: Log, deleted: ReadonlySet<string>, signal: AbortSignal): Promise<void> {
  const isDeleted: IsDeleted = (message) => deleted.has(messageKey(message));

  /** `revised` gives the record itself to keep it, and null to drop it. */
  const revise = <T extends object>(topic: Topic<T>, revised: (record: T) => T | null) =>
    log.rewrite?.(topic, signal, ({ value }) => {
      const record = value && decode(topic, value);
      const outcome = record && revised(record);
      return outcome === record ? 'keep' : outcome ? encode(topic, outcome) : 'drop';
    });

  for (const topic of [messages, rejected]) {
    await log.rewrite?.(topic, signal, ({ key, value }) => (value && deleted.has(key) ? 'drop' : 'keep'));
  }
  const raised = new Set<string>();
  for (const topic of [alerts, liveAlerts]) {
    await revise(topic, (alert) => {
      if (!isDeleted(alert.message)) return alert;
      raised.add(alert.id);
      return null;
    });
  }
  await revise(inbox, (filing) => {
    const notice = redactNotice(filing.notice, isDeleted);
    return notice === filing.notice ? filing : { ...filing, notice };
  });
  await revise(deliveries, (delivery) => redactDelivery(delivery, isDeleted));
  await revise(deadLetters, (letter) => (deleted.has(letter.key) || raised.has(letter.key) ? null : letter));
}

/** Drops the dead letters that quote a deleted message under another key, as those from `inbound` or `desk` do. */
export async function purgeLetters(log: Log, data: string, zone: string, signal: AbortSignal): Promise<void> {
  if (!log.rewrite) return;
  using view = new EmbeddedView(join(data, 'log.db'));
  const quotesDeleted = await deletedIn(view, zone);
  await log.rewrite(deadLetters, signal, ({ value }) =>
    value && quotesDeleted({ ...decode(deadLetters, value), id: '', state: 'waiting' }) ? 'drop' : 'keep',
  );
}

/** Drops the records that a deleted message named, and all but each hotspot's last, which may have its keywords. */
export async function purgeHotspots(log: Log, deleted: ReadonlySet<string>, signal: AbortSignal): Promise<void> {
  const latest = new Map<string, number>();
  await log.rewrite?.(hotspots, signal, ({ key, offset }) => {
    latest.set(key, offset);
    return 'keep';
  });
  await log.rewrite?.(hotspots, signal, ({ key, offset, value }) => {
    if (offset < (latest.get(key) ?? 0)) return 'drop';
    return value && deleted.has(decode(hotspots, value).titleFrom ?? '') ? 'drop' : 'keep';
  });
}

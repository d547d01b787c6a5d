import { alerts, liveAlerts } from '../../topics/alerts.ts';
import { digests } from '../../topics/digests.ts';
import { messageKey, type Verdict } from '../../topics/message-fields.ts';
import { type Message, messages, rejected } from '../../topics/messages.ts';
import { digestOf } from '../hotspots/digest.ts';
import type { Words } from '../keywords/keywords.ts';
import { cite } from '../links/cite.ts';
import type { Context } from '../processor.ts';
import { watchlistOf } from './watchlist.ts';

/** What has been said of a message so far. Most are GOOD and match no rule, and have no entry. */
interface Outcome {
  verdict: Verdict;
  alerted: string[];
}

const topicFor = { GOOD: messages, BAD: rejected };

/** Sends an analysed message on: to alerts, its verdict's topic, each monitor that covers it, and the link ranking. */
export function dispatch(context: Context, message: Message, words: Words, after: number): void {
  const key = messageKey(message);
  const outcomes = context.table<Outcome>('outcomes');
  const watchlist = watchlistOf(context.control());
  const { verdict, version, change } = message;
  const earlier = change === 'new' ? undefined : outcomes.get(key);
  const alerted = earlier?.alerted ?? [];

  // Rules take no notice of the verdict, so a wrong BAD never hides a sensitive word.
  // Whoever corrects a message has read it.
  for (const alert of change === 'recounted' || change === 'corrected' ? [] : watchlist.alertsFor(message)) {
    if (alerted.includes(alert.rule)) continue;
    alerted.push(alert.rule);
    context.emit(alerts.put(alert));
    if (!alert.historic) context.emit(liveAlerts.put(alert));
  }
  if (earlier || verdict === 'BAD' || alerted.length > 0) outcomes.set(key, { verdict, alerted });

  context.emit(topicFor[verdict].put(message));
  // A corrected message may have been forgotten, and its earlier verdict with it. A new model may reverse one at a recount.
  const reversed = change === 'corrected' || (change !== 'new' && (earlier?.verdict ?? 'GOOD') !== verdict);
  if (reversed) context.emit(topicFor[verdict === 'GOOD' ? 'BAD' : 'GOOD'].remove(key));

  const covering = verdict === 'GOOD' ? watchlist.monitorsOf(message) : [];
  if (covering.length > 0) {
    const digest = digestOf(message, words, alerted.length > 0);
    for (const { name } of covering) context.emit(digests.put({ ...digest, monitor: name, after }));
  }
  // A reversed verdict takes back what was said of a message, as an edit does.
  cite(context, reversed ? { ...message, change: 'edited' } : message, covering);
  if (change !== 'edited' && !reversed) return;
  for (const monitor of context.control().monitors) {
    if (covering.includes(monitor)) continue;
    context.emit(digests.put({ kind: 'withdrawal', monitor: monitor.name, message: key, version, after }));
  }
}

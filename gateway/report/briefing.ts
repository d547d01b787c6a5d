import type { Story } from '../../processors/story/retelling.ts';
import type { Alert } from '../../topics/alerts.ts';
import type { Hotspot } from '../../topics/hotspots.ts';
import type { Sentiment } from '../../topics/message-fields.ts';
import type { Message } from '../../topics/messages.ts';

const FEATURED = 10;
const ALERTS_PER_RULE = 10;
const HOUR = 3_600_000;

export type Tones = Record<Sentiment, number>;

export function noTones(): Tones {
  return { positive: 0, neutral: 0, negative: 0 };
}

export interface Featured extends Story {
  readonly hotspot: Hotspot;
  readonly tones: Tones;
}

/** What a report shows, gathered from a stream of messages in memory that does not grow with their number. */
export class Briefing {
  readonly zone: string;
  readonly featured = new Map<string, Featured>();
  readonly rules: Map<string, { count: number; latest: Alert[] }>;
  /** GOOD messages, by the hour since 1970. */
  readonly hours = new Map<number, Tones>();
  readonly tones = noTones();
  hotspots = 0;
  total = 0;
  rejected = 0;
  alerts = 0;
  from = Infinity;
  until = -Infinity;

  constructor(rules: readonly string[], zone: string) {
    this.zone = zone;
    this.rules = new Map(rules.map((rule) => [rule, { count: 0, latest: [] }]));
  }

  addMessage(message: Message & { hotspot: string | null }): void {
    const time = Math.min(message.time, message.observedAt);
    this.total++;
    this.from = Math.min(this.from, time);
    this.until = Math.max(this.until, time);
    if (message.verdict === 'BAD') {
      this.rejected++;
      return;
    }
    this.tones[message.sentiment]++;
    this.hours.getOrInsertComputed(Math.floor(time / HOUR), noTones)[message.sentiment]++;

    const featured = this.featured.get(message.hotspot ?? '');
    if (featured) featured.tones[message.sentiment]++;
  }

  /** Takes the hottest first, and before any message. */
  addHotspot(hotspot: Hotspot, story: Story): void {
    this.hotspots++;
    if (this.featured.size < FEATURED) this.featured.set(hotspot.id, { hotspot, ...story, tones: noTones() });
  }

  addAlert(rule: string, alert: Alert): void {
    const matches = this.rules.getOrInsert(rule, { count: 0, latest: [] });
    this.alerts++;
    matches.count++;
    matches.latest = [alert, ...matches.latest].slice(0, ALERTS_PER_RULE);
  }

  /** The period cut into at most `most` equal runs of whole hours, with the tones of each. */
  timeline(most: number): { start: number; tones: Tones }[] {
    if (this.total === 0) return [];
    const first = Math.floor(this.from / HOUR);
    const hours = Math.floor(this.until / HOUR) - first + 1;
    const step = Math.ceil(hours / most);
    const bars = Array.from({ length: Math.ceil(hours / step) }, (_, index) => ({
      start: (first + index * step) * HOUR,
      tones: noTones(),
    }));
    for (const [hour, tones] of this.hours) {
      const bar = bars[Math.floor((hour - first) / step)]?.tones ?? noTones();
      for (const tone of Object.keys(tones) as Sentiment[]) bar[tone] += tones[tone];
    }
    return bars;
  }
}

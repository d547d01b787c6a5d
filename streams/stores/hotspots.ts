import { marksOf } from '../../processors/hotspots/marks.ts';
import type { Forecast, HeatTerms, Hotspot, Membership } from '../../topics/hotspots.ts';
import { messageKey } from '../../topics/message-fields.ts';
import type { Message } from '../../topics/messages.ts';
import type { Connection } from './connection.ts';
import { titleRedactor } from './history/deleted-titles.ts';
import { withinLimits } from './limits.ts';
import { identityOf } from './message-rows.ts';
import { scan } from './tables/scan.ts';
import type { Identity, Schema } from './tables/schema.ts';
import type { Tables } from './tables/tables.ts';

const MOST_MARKED = 200;
/** A shorter title may be a name that many messages have. */
const SHORTEST_QUOTATION = 8;

function toRow(hotspot: Hotspot): Schema['dms_hotspot'] {
  const origin = hotspot.titleFrom ? identityOf(hotspot.titleFrom) : undefined;
  return withinLimits({
    monitor: hotspot.monitor,
    id: hotspot.id,
    title: hotspot.title,
    renamed_from: hotspot.renamedFrom,
    title_source: origin?.source ?? null,
    title_message: origin?.id ?? null,
    keywords: JSON.stringify(hotspot.keywords),
    category: hotspot.category,
    heat: hotspot.heat,
    terms: JSON.stringify(hotspot.terms),
    peak_heat: hotspot.peakHeat,
    peak_terms: JSON.stringify(hotspot.peakTerms),
    stage: hotspot.stage,
    burst: hotspot.burst,
    forecast: JSON.stringify(hotspot.forecast),
    followed: hotspot.followed,
    attention: marksOf(hotspot).attention,
    trend: JSON.stringify(hotspot.trend),
    trend_from: hotspot.trendFrom,
    count: hotspot.count,
    positive: hotspot.positive,
    negative: hotspot.negative,
    copies: hotspot.copies,
    first_seen_at: hotspot.firstSeenAt,
    updated_at: hotspot.updatedAt,
    ended_at: hotspot.endedAt,
    merged_into: hotspot.mergedInto,
  });
}

function fromRow(row: Schema['dms_hotspot']): Hotspot {
  const {
    keywords,
    terms,
    peak_heat,
    peak_terms,
    forecast,
    trend,
    first_seen_at,
    updated_at,
    ended_at,
    merged_into,
    renamed_from,
    title_source: source,
    title_message: id,
    trend_from,
    attention,
    ...same
  } = row;
  return {
    ...same,
    renamedFrom: renamed_from,
    titleFrom: source === null || id === null ? null : messageKey({ source, id }),
    followedByUser: attention === 'followed',
    muted: attention === 'muted',
    trendFrom: trend_from,
    keywords: JSON.parse(keywords) as string[],
    terms: JSON.parse(terms) as HeatTerms,
    peakHeat: peak_heat,
    peakTerms: JSON.parse(peak_terms) as HeatTerms,
    forecast: JSON.parse(forecast) as Forecast,
    trend: JSON.parse(trend) as number[],
    firstSeenAt: first_seen_at,
    updatedAt: updated_at,
    endedAt: ended_at,
    mergedInto: merged_into,
  };
}

/** The latest tick wins, so a replay never shows an older state. */
export async function writeHotspots(tables: Tables, hotspots: Hotspot[]): Promise<void> {
  const rows = hotspots.map(await titleRedactor(tables, hotspots)).map(toRow);
  await tables.keepBest('dms_hotspot', rows, (a, b) => a.updated_at - b.updated_at);
}

/** The hotspots whose titles are from these messages. */
export async function namedBy({ query }: Tables, messages: Identity[]): Promise<Hotspot[]> {
  const named: Hotspot[] = [];
  for (const [source, own] of Map.groupBy(messages, ({ source }) => source)) {
    const ids = own.map(({ id }) => id);
    const ofSource = query.selectFrom('dms_hotspot').selectAll().where('title_source', '=', source);
    named.push(...(await ofSource.where('title_message', 'in', ids).execute()).map(fromRow));
  }
  return named;
}

/** The stored hotspots that do not say where their title is from, and have one that stands in one of these messages. */
export async function quoting({ query }: Tables, messages: Message[]): Promise<Hotspot[]> {
  if (messages.length === 0) return [];
  const unsourced = query.selectFrom('dms_hotspot').selectAll().where('title_source', 'is', null);
  return (await unsourced.execute()).flatMap((row) => {
    const words = row.title.replace(/…$/, '');
    if (words.length < SHORTEST_QUOTATION) return [];
    const origin = messages.find(({ title, text }) => title?.includes(words) || text.includes(words));
    return origin ? { ...fromRow(row), titleFrom: messageKey(origin) } : [];
  });
}

export function hotspotStore(sql: Connection<Tables>) {
  return {
    async save(hotspots: Hotspot[]): Promise<void> {
      await sql.use((database) => database.transact((tables) => writeHotspots(tables, hotspots)));
    },
    /** The hotspot with this id or, if that has merged, the one that has its messages now. */
    current: (monitor: string, id: string): Promise<Hotspot | null> =>
      sql.use(async (tables) => {
        let latest: Schema['dms_hotspot'] | undefined;
        // A set grows under its own loop, and takes no id twice.
        const trail = new Set([id]);
        for (const id of trail) {
          latest = (await tables.find('dms_hotspot', [{ monitor, id }]))[0] ?? latest;
          if (latest?.merged_into) trail.add(latest.merged_into);
        }
        return latest ? fromRow(latest) : null;
      }),
    /** Its own id, and those of all that merged into it, directly or not. */
    partsOf: ({ monitor, id }: Hotspot): Promise<string[]> =>
      sql.use(async ({ query }) => {
        const parts = new Set([id]);
        const ofMonitor = query.selectFrom('dms_hotspot').select('id').where('monitor', '=', monitor);
        for (const part of parts) {
          for (const merged of await ofMonitor.where('merged_into', '=', part).execute()) parts.add(merged.id);
        }
        return [...parts];
      }),
    /** Latest first. Of those that have ended, only a user's choice is listed. */
    marked: (monitor: string, mark: 'followed' | 'muted'): Promise<Hotspot[]> =>
      sql.use(async ({ query }) => {
        const own = query.selectFrom('dms_hotspot').selectAll().where('monitor', '=', monitor);
        const latest = own.where('merged_into', 'is', null).orderBy('updated_at', 'desc').orderBy('id');
        const marked = latest.where((where) => {
          const chosen = where('attention', '=', mark);
          return mark === 'muted' ? chosen : chosen.or(where('ended_at', 'is', null).and('followed', 'is not', null));
        });
        return (await marked.limit(MOST_MARKED).execute()).map(fromRow);
      }),
    all: (): AsyncIterable<Hotspot> => scan(sql, 'dms_hotspot', (rows) => rows.map(fromRow)),
  };
}

/** Takes the message's key apart, so that memberships join with the tables of messages. */
function toMembershipRow({ monitor, message, hotspot, version }: Membership): Schema['dms_membership'] {
  const { source, id } = identityOf(message);
  return withinLimits({ monitor, source, message_id: id, hotspot_id: hotspot, version: version ?? null });
}

function fromMembershipRow({
  monitor,
  source,
  message_id,
  hotspot_id,
}: Schema['dms_membership']): Omit<Membership, 'version'> {
  return { monitor, message: messageKey({ source, id: message_id }), hotspot: hotspot_id };
}

export function membershipStore(sql: Connection<Tables>) {
  return {
    /** The highest version wins, so a sink that wakes from a freeze cannot undo what its successor wrote. */
    async save(memberships: Membership[]): Promise<void> {
      const rows = memberships.map(toMembershipRow);
      await sql.use((database) =>
        database.transact((tables) =>
          tables.keepBest('dms_membership', rows, (a, b) => (a.version ?? 0) - (b.version ?? 0)),
        ),
      );
    },
    /** The messages whose last membership names this very id. */
    membersOf: (monitor: string, hotspot: string): Promise<Identity[]> =>
      sql.use(({ query }) =>
        query
          .selectFrom('dms_membership')
          .select(['source', 'message_id as id'])
          .where('monitor', '=', monitor)
          .where('hotspot_id', '=', hotspot)
          .execute(),
      ),
    /** For each of these messages that is in one of the monitor's hotspots, the id that it joined. */
    async joinedBy(monitor: string, messages: readonly Identity[]): Promise<string[]> {
      const keys = messages.map(({ source, id }) => ({ monitor, source, message_id: id }));
      const rows = await sql.use((tables) => tables.find('dms_membership', keys));
      return rows.flatMap(({ hotspot_id }) => hotspot_id ?? []);
    },
    all: (): AsyncIterable<Omit<Membership, 'version'>> =>
      scan(sql, 'dms_membership', (rows) => rows.map(fromMembershipRow)),
  };
}

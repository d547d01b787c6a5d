import type { Alert, Span } from '../../topics/alerts.ts';
import type { Message } from '../../topics/messages.ts';
import type { Connection } from './connection.ts';
import { withinLimits } from './limits.ts';
import { scan } from './tables/scan.ts';
import type { Schema } from './tables/schema.ts';
import type { Tables } from './tables/tables.ts';

function toRow(alert: Alert): Schema['dms_alert'] {
  // The alert keeps its own copy, because an edit may take out the very words that matched.
  const { source, id, ...snapshot } = alert.message;
  return withinLimits({
    alert_id: alert.id,
    rule: alert.rule,
    query: alert.query,
    raised_at: alert.raisedAt,
    historic: Number(alert.historic),
    source,
    message_id: id,
    snapshot: JSON.stringify(snapshot),
    title_spans: JSON.stringify(alert.titleSpans),
    text_spans: JSON.stringify(alert.textSpans),
  });
}

function fromRow(row: Schema['dms_alert']): Alert {
  return {
    id: row.alert_id,
    rule: row.rule,
    query: row.query,
    raisedAt: row.raised_at,
    historic: row.historic === 1,
    message: {
      source: row.source,
      id: row.message_id,
      ...(JSON.parse(row.snapshot) as Omit<Message, 'source' | 'id'>),
    },
    titleSpans: JSON.parse(row.title_spans) as Span[],
    textSpans: JSON.parse(row.text_spans) as Span[],
  };
}

export function alertStore(sql: Connection<Tables>) {
  return {
    /** The first with an id wins. */
    async save(alerts: Alert[]): Promise<void> {
      const rows = alerts.map(toRow);
      await sql.use((database) => database.transact((tables) => tables.insertNew('dms_alert', rows)));
    },
    all: (): AsyncIterable<Alert> => scan(sql, 'dms_alert', (rows) => rows.map(fromRow)),
  };
}

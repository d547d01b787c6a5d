import type { Level, Sentiment, Verdict } from '../../../topics/message-fields.ts';
import type { Message } from '../../../topics/messages.ts';
import { type ExpirySchema, expiryKeys } from '../expiry/tables.ts';
import { type HistorySchema, historyKeys } from '../history/tables.ts';

export type Row = Record<string, string | number | null>;

export type Identity = { source: string; id: string };

/** Which version of a message is stored. Its level and verdict say where. */
export type Entry = Identity & { version: number; fingerprint: number; level: Level; verdict: Verdict };

export type Content = Pick<
  Message,
  'board' | 'thread' | 'parent' | 'title' | 'text' | 'author' | 'followers' | 'influence' | 'url' | 'time' | 'junk'
> & {
  observed_at: number;
  historic: number;
  last_change: Message['change'];
  corrected: number;
  sentiment: Sentiment;
  keywords: string;
  category: string | null;
  subjects: string;
};

export type Attention = Pick<Message, 'reposts' | 'comments' | 'likes' | 'views' | 'weight'>;

/** The tables that queries touch, as the last migration leaves them. */
export type Schema = HistorySchema & ExpirySchema & OwnSchema;

type OwnSchema = {
  dms_entry: Entry;
  dms_note: Identity & Content;
  dms_note_weight: Identity & Attention;
  dms_message: Identity & Content & Attention;
  dms_rejected: Identity & Content & Attention;
  dms_user: {
    source: string;
    author: string;
    followers: number | null;
    influence: number;
    counted_at: number | null;
    /** No stored message of theirs was collected later. */
    seen_until: number | null;
  };
  dms_removal: Identity & { removed_at: number };
  dms_deletion: Identity & { whole_thread: number; deleted_by: string; deleted_at: number; purged_at: number | null };
  dms_correction: Identity &
    Pick<Message, 'title' | 'text' | 'verdict'> & { corrected_by: string; corrected_at: number };
  dms_alert: {
    alert_id: string;
    rule: string;
    query: string;
    raised_at: number;
    historic: number;
    source: string;
    message_id: string;
    snapshot: string;
    title_spans: string;
    text_spans: string;
  };
  dms_hotspot: {
    monitor: string;
    id: string;
    title: string;
    keywords: string;
    category: string | null;
    heat: number;
    terms: string;
    peak_heat: number;
    peak_terms: string;
    stage: 'emerging' | 'rising' | 'peak' | 'fading';
    burst: number;
    forecast: string;
    followed: 'rule' | 'heat' | null;
    copies: number;
    trend: string;
    count: number;
    positive: number;
    negative: number;
    first_seen_at: number;
    updated_at: number;
    ended_at: number | null;
    merged_into: string | null;
  };
  dms_membership: {
    monitor: string;
    source: string;
    message_id: string;
    hotspot_id: string | null;
    version: number | null;
  };
  /** `image` is set for an image, to a digest of its source and address. */
  dms_capture: {
    id: string;
    source: string;
    url: string;
    fetched_at: number;
    file: string;
    start: number;
    length: number;
    image: string | null;
  };
  dms_capture_message: Identity & { capture: string; wording: string };
  /** Every message on a page, whichever capture was the first to hold it. */
  dms_capture_shown: Identity & { capture: string };
  /** A capture that waits to have a deleted message cut out of it. `reason` is a digest of that message's key. */
  dms_capture_cut: { capture: string; reason: string };
  dms_key: { purpose: string; secret: string };
  dms_short_link: { code: string; url: string; expires_at: number; clicks: number };
  dms_inbox: {
    alert_id: string;
    status: 'open' | 'acknowledged' | 'closed';
    assignee: string | null;
    filed_at: number;
    escalated_at: number | null;
    subscribers: string;
    notice: string;
  };
  dms_inbox_label: { label: string; place: string };
  dms_inbox_delivery: { alert_id: string; delivery_id: string };
  dms_inbox_history: {
    alert_id: string;
    entry: string;
    time: number;
    action: 'acknowledge' | 'assign' | 'note' | 'close' | 'reopen' | 'escalate';
    actor: string | null;
    assignee: string | null;
    note: string | null;
  };
  dms_delivery: { delivery_id: string; place: string; channel: string; state: string; delivery: string };
  sso_admin: { name: string; password_hash: string; signed_in_at: number | null };
  sso_former_admin: { name: string; removed_at: number };
  sso_role: { name: string };
  sso_router: { path: string; name: string };
  sso_role_router_relation: { role: string; router: string };
  sso_admin_role_relation: { admin: string; role: string };
  sso_role_permission_relation: { role: string; permission: string };
  /** A user's session or token has an `admin`, a display link has a `monitor`, and any other has a `role`. */
  sso_credential: {
    secret_hash: string;
    id: string;
    kind: 'token' | 'link' | 'session' | 'display';
    admin: string | null;
    role: string | null;
    monitor: string | null;
    name: string | null;
    address: string | null;
    browser: string | null;
    created_at: number;
    used_at: number | null;
    expires_at: number | null;
  };
};

/** The primary keys of the tables that are written in bulk. */
export const keys = {
  dms_entry: ['source', 'id'],
  dms_note: ['source', 'id'],
  dms_note_weight: ['source', 'id'],
  dms_message: ['source', 'id'],
  dms_rejected: ['source', 'id'],
  dms_user: ['source', 'author'],
  dms_removal: ['source', 'id'],
  dms_deletion: ['source', 'id'],
  dms_correction: ['source', 'id'],
  dms_alert: ['alert_id'],
  dms_hotspot: ['monitor', 'id'],
  dms_membership: ['monitor', 'source', 'message_id'],
  dms_capture: ['id'],
  dms_capture_message: ['source', 'id', 'capture'],
  dms_capture_shown: ['source', 'id', 'capture'],
  dms_capture_cut: ['capture', 'reason'],
  dms_inbox: ['alert_id'],
  dms_inbox_label: ['label', 'place'],
  dms_inbox_delivery: ['alert_id', 'delivery_id'],
  dms_inbox_history: ['alert_id', 'entry'],
  dms_delivery: ['delivery_id'],
  sso_admin: ['name'],
  sso_former_admin: ['name'],
  sso_role: ['name'],
  sso_router: ['path'],
  sso_role_router_relation: ['role', 'router'],
  ...historyKeys,
  ...expiryKeys,
} as const satisfies { [Name in keyof Schema]?: readonly (keyof Schema[Name])[] };

export type Table = keyof typeof keys;
export type Key<Name extends Table> = Record<(typeof keys)[Name][number], string>;

export function rowKey(table: Table, row: Row): string {
  return JSON.stringify(keys[table].map((column) => row[column]));
}

import { expirySteps } from '../expiry/tables.ts';
import { historySteps } from '../history/tables.ts';

/** How one kind of database spells what the steps need. Text is always compared byte for byte. */
export interface Spelling {
  readonly integer: string;
  readonly text: string;
  /** Text that is short enough for a key. */
  readonly name: (characters: number) => string;
  readonly table: string;
  /** For a table of small rows, which are best kept in the key's own index. */
  readonly narrowTable: string;
}

/**
 * Users' databases record how many of these steps they have had, so never change or move one: add another at the end.
 * Each is one statement, because that is all that MySQL does atomically.
 */
export function migrationSteps(spelling: Spelling): string[] {
  const { integer, text, name, table, narrowTable } = spelling;
  const identity = `source ${name(100)} NOT NULL, id ${name(200)} NOT NULL`;
  const content = `board ${name(200)}, thread ${name(200)}, parent ${name(200)}, title ${text}, text ${text} NOT NULL,
    author ${name(200)}, followers ${integer}, influence REAL NOT NULL, url ${text},
    time ${integer} NOT NULL, observed_at ${integer} NOT NULL, historic ${integer} NOT NULL,
    last_change ${name(20)} NOT NULL, junk REAL NOT NULL, sentiment ${name(20)} NOT NULL, keywords ${text} NOT NULL,
    category ${name(200)}, subjects ${text} NOT NULL, corrected ${integer} NOT NULL`;
  const attention = `reposts ${integer}, comments ${integer}, likes ${integer}, views ${integer}, weight REAL NOT NULL`;
  return [
    `CREATE TABLE dms_entry (${identity}, version ${integer} NOT NULL, fingerprint ${integer} NOT NULL,
      level ${name(20)} NOT NULL, verdict ${name(20)} NOT NULL, PRIMARY KEY (source, id)) ${narrowTable}`,
    `CREATE TABLE dms_note (${identity}, ${content}, PRIMARY KEY (source, id)) ${table}`,
    `CREATE TABLE dms_note_weight (${identity}, ${attention}, PRIMARY KEY (source, id),
      FOREIGN KEY (source, id) REFERENCES dms_note (source, id) ON DELETE CASCADE) ${narrowTable}`,
    `CREATE TABLE dms_message (${identity}, ${content}, ${attention}, PRIMARY KEY (source, id)) ${table}`,
    `CREATE TABLE dms_rejected (${identity}, ${content}, ${attention}, PRIMARY KEY (source, id)) ${table}`,
    `CREATE TABLE dms_user (source ${name(100)} NOT NULL, author ${name(200)} NOT NULL, followers ${integer},
      influence REAL NOT NULL, counted_at ${integer}, PRIMARY KEY (source, author)) ${narrowTable}`,
    `CREATE TABLE dms_removal (${identity}, removed_at ${integer} NOT NULL, PRIMARY KEY (source, id)) ${narrowTable}`,
    `CREATE TABLE dms_correction (${identity}, title ${text}, text ${text} NOT NULL, verdict ${name(20)} NOT NULL,
      corrected_by ${text} NOT NULL, corrected_at ${integer} NOT NULL, PRIMARY KEY (source, id)) ${table}`,
    `CREATE TABLE dms_alert (alert_id ${name(200)} NOT NULL PRIMARY KEY, rule ${text} NOT NULL, query ${text} NOT NULL,
      raised_at ${integer} NOT NULL, historic ${integer} NOT NULL,
      source ${name(100)} NOT NULL, message_id ${name(200)} NOT NULL, snapshot ${text} NOT NULL,
      title_spans ${text} NOT NULL, text_spans ${text} NOT NULL) ${table}`,
    `CREATE TABLE dms_hotspot (monitor ${name(200)} NOT NULL, id ${name(200)} NOT NULL, title ${text} NOT NULL,
      keywords ${text} NOT NULL, category ${name(200)},
      heat REAL NOT NULL, peak_heat REAL NOT NULL, trend ${text} NOT NULL,
      terms ${text} NOT NULL, peak_terms ${text} NOT NULL, stage ${name(20)} NOT NULL, burst REAL NOT NULL,
      forecast ${text} NOT NULL, followed ${name(20)}, copies ${integer} NOT NULL,
      count ${integer} NOT NULL, positive ${integer} NOT NULL, negative ${integer} NOT NULL,
      first_seen_at ${integer} NOT NULL, updated_at ${integer} NOT NULL, ended_at ${integer},
      merged_into ${name(200)}, PRIMARY KEY (monitor, id)) ${table}`,
    `CREATE TABLE dms_membership (monitor ${name(200)} NOT NULL, source ${name(100)} NOT NULL,
      message_id ${name(200)} NOT NULL, hotspot_id ${name(200)},
      PRIMARY KEY (monitor, source, message_id)) ${narrowTable}`,

    `CREATE TABLE sso_admin (name ${name(100)} NOT NULL PRIMARY KEY, password_hash ${text} NOT NULL,
      signed_in_at ${integer}) ${narrowTable}`,
    `CREATE TABLE sso_role (name ${name(100)} NOT NULL PRIMARY KEY) ${narrowTable}`,
    `CREATE TABLE sso_permission (name ${name(100)} NOT NULL PRIMARY KEY) ${narrowTable}`,
    `CREATE TABLE sso_router (path ${name(200)} NOT NULL PRIMARY KEY, name ${name(100)} NOT NULL) ${narrowTable}`,
    `CREATE TABLE sso_admin_role_relation (admin ${name(100)} NOT NULL, role ${name(100)} NOT NULL,
      PRIMARY KEY (admin, role),
      FOREIGN KEY (admin) REFERENCES sso_admin (name) ON DELETE CASCADE ON UPDATE CASCADE,
      FOREIGN KEY (role) REFERENCES sso_role (name) ON DELETE CASCADE ON UPDATE CASCADE) ${narrowTable}`,
    `CREATE TABLE sso_role_permission_relation (role ${name(100)} NOT NULL, permission ${name(100)} NOT NULL,
      PRIMARY KEY (role, permission),
      FOREIGN KEY (role) REFERENCES sso_role (name) ON DELETE CASCADE ON UPDATE CASCADE,
      FOREIGN KEY (permission) REFERENCES sso_permission (name) ON DELETE CASCADE ON UPDATE CASCADE) ${narrowTable}`,
    `CREATE TABLE sso_role_router_relation (role ${name(100)} NOT NULL, router ${name(200)} NOT NULL,
      PRIMARY KEY (role, router),
      FOREIGN KEY (role) REFERENCES sso_role (name) ON DELETE CASCADE ON UPDATE CASCADE,
      FOREIGN KEY (router) REFERENCES sso_router (path) ON DELETE CASCADE ON UPDATE CASCADE) ${narrowTable}`,
    `CREATE TABLE sso_credential (secret_hash ${name(64)} NOT NULL PRIMARY KEY, id ${name(20)} NOT NULL UNIQUE,
      kind ${name(20)} NOT NULL, admin ${name(100)}, role ${name(100)}, name ${name(100)},
      created_at ${integer} NOT NULL, expires_at ${integer},
      FOREIGN KEY (admin) REFERENCES sso_admin (name) ON DELETE CASCADE ON UPDATE CASCADE,
      FOREIGN KEY (role) REFERENCES sso_role (name) ON DELETE CASCADE ON UPDATE CASCADE) ${narrowTable}`,
    `INSERT INTO sso_role VALUES ('admin'), ('analyst'), ('viewer')`,
    `INSERT INTO sso_permission VALUES ('wall:read'), ('messages:read'), ('messages:write'), ('messages:correct')`,
    `INSERT INTO sso_router VALUES ('/', 'wall'), ('/search', 'search')`,
    `INSERT INTO sso_role_permission_relation VALUES
      ('admin', 'wall:read'), ('admin', 'messages:read'), ('admin', 'messages:write'),
      ('admin', 'messages:correct'), ('analyst', 'messages:correct'),
      ('analyst', 'wall:read'), ('analyst', 'messages:read'), ('viewer', 'wall:read')`,
    `INSERT INTO sso_role_router_relation VALUES
      ('admin', '/'), ('admin', '/search'), ('analyst', '/'), ('analyst', '/search'), ('viewer', '/')`,
    `CREATE TABLE dms_capture (id ${name(36)} NOT NULL PRIMARY KEY, source ${name(100)} NOT NULL, url ${text} NOT NULL,
      fetched_at ${integer} NOT NULL, file ${name(100)} NOT NULL, start ${integer} NOT NULL, length ${integer} NOT NULL,
      image ${name(32)}) ${table}`,
    'CREATE INDEX dms_capture_by_file ON dms_capture (file)',
    'CREATE INDEX dms_capture_by_image ON dms_capture (image)',
    `CREATE TABLE dms_capture_message (${identity}, capture ${name(36)} NOT NULL, wording ${name(16)} NOT NULL,
      PRIMARY KEY (source, id, capture),
      FOREIGN KEY (capture) REFERENCES dms_capture (id) ON DELETE CASCADE) ${narrowTable}`,
    'CREATE INDEX dms_capture_message_by_capture ON dms_capture_message (capture)',
    'CREATE INDEX dms_hotspot_by_successor ON dms_hotspot (monitor, merged_into)',
    'CREATE INDEX dms_membership_by_hotspot ON dms_membership (monitor, hotspot_id)',

    `INSERT INTO sso_permission VALUES ('alerts:handle'), ('alerts:subscribe'), ('alerts:admin')`,
    `INSERT INTO sso_role_permission_relation VALUES
      ('admin', 'alerts:handle'), ('admin', 'alerts:subscribe'), ('admin', 'alerts:admin'),
      ('analyst', 'alerts:handle'), ('analyst', 'alerts:subscribe')`,

    `CREATE TABLE dms_key (purpose ${name(100)} NOT NULL PRIMARY KEY, secret ${name(100)} NOT NULL) ${narrowTable}`,
    `CREATE TABLE dms_short_link (code ${name(20)} NOT NULL PRIMARY KEY, url ${text} NOT NULL,
      expires_at ${integer} NOT NULL, clicks ${integer} NOT NULL) ${table}`,
    'CREATE INDEX dms_short_link_by_expiry ON dms_short_link (expires_at)',
    `CREATE TABLE dms_inbox (alert_id ${name(200)} NOT NULL PRIMARY KEY, status ${name(20)} NOT NULL,
      assignee ${name(100)}, filed_at ${integer} NOT NULL, escalated_at ${integer},
      subscribers ${text} NOT NULL, notice ${text} NOT NULL) ${table}`,
    `CREATE TABLE dms_inbox_label (label ${name(250)} NOT NULL, place ${name(210)} NOT NULL,
      PRIMARY KEY (label, place)) ${narrowTable}`,
    `CREATE TABLE dms_inbox_delivery (alert_id ${name(200)} NOT NULL, delivery_id ${name(200)} NOT NULL,
      PRIMARY KEY (alert_id, delivery_id)) ${narrowTable}`,
    `CREATE TABLE dms_inbox_history (alert_id ${name(200)} NOT NULL, entry ${name(40)} NOT NULL,
      time ${integer} NOT NULL, action ${name(20)} NOT NULL, actor ${name(100)}, assignee ${name(100)}, note ${text},
      PRIMARY KEY (alert_id, entry)) ${table}`,
    `CREATE TABLE dms_delivery (delivery_id ${name(200)} NOT NULL PRIMARY KEY, place ${name(210)} NOT NULL,
      channel ${name(200)} NOT NULL, state ${name(20)} NOT NULL, delivery ${text} NOT NULL) ${table}`,
    'CREATE INDEX dms_delivery_by_state ON dms_delivery (state, place)',
    'CREATE INDEX dms_delivery_by_channel ON dms_delivery (channel, state, place)',

    `INSERT INTO sso_permission VALUES ('setup:write'), ('setup:admin'), ('accounts:admin')`,
    `INSERT INTO sso_role_permission_relation VALUES
      ('admin', 'setup:write'), ('admin', 'setup:admin'), ('admin', 'accounts:admin'), ('analyst', 'setup:write')`,
    `ALTER TABLE sso_credential ADD COLUMN monitor ${name(200)}`,
    `ALTER TABLE sso_credential ADD COLUMN address ${name(100)}`,
    `ALTER TABLE sso_credential ADD COLUMN browser ${name(300)}`,
    `ALTER TABLE sso_credential ADD COLUMN used_at ${integer}`,
    `CREATE TABLE sso_former_admin (name ${name(100)} NOT NULL PRIMARY KEY, removed_at ${integer} NOT NULL) ${narrowTable}`,
    `INSERT INTO sso_permission VALUES ('messages:delete'), ('hotspots:curate')`,
    `INSERT INTO sso_role_permission_relation VALUES
      ('admin', 'messages:delete'), ('admin', 'hotspots:curate'), ('analyst', 'hotspots:curate')`,
    ...historySteps(spelling),

    `CREATE TABLE dms_deletion (${identity}, whole_thread ${integer} NOT NULL, deleted_by ${text} NOT NULL,
      deleted_at ${integer} NOT NULL, purged_at ${integer}, PRIMARY KEY (source, id)) ${narrowTable}`,
    'CREATE INDEX dms_deletion_by_time ON dms_deletion (deleted_at)',
    'CREATE INDEX dms_deletion_by_purge ON dms_deletion (purged_at)',
    'CREATE INDEX dms_alert_by_message ON dms_alert (source, message_id)',
    `CREATE TABLE dms_capture_shown (${identity}, capture ${name(36)} NOT NULL, PRIMARY KEY (source, id, capture),
      FOREIGN KEY (capture) REFERENCES dms_capture (id) ON DELETE CASCADE) ${narrowTable}`,
    'CREATE INDEX dms_capture_shown_by_capture ON dms_capture_shown (capture)',
    `CREATE TABLE dms_capture_cut (capture ${name(36)} NOT NULL, reason ${name(32)} NOT NULL,
      PRIMARY KEY (capture, reason),
      FOREIGN KEY (capture) REFERENCES dms_capture (id) ON DELETE CASCADE) ${narrowTable}`,
    ...expirySteps(spelling),
    `INSERT INTO sso_permission VALUES ('metrics:read')`,
    `INSERT INTO sso_role_permission_relation VALUES ('admin', 'metrics:read')`,
    `ALTER TABLE dms_membership ADD COLUMN version ${integer}`,
  ];
}

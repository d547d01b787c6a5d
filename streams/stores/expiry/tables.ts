import type { Spelling } from '../tables/migrations.ts';

export type ExpirySchema = {
  /** One row while retention is set: which process sweeps, and the time that it counts ages from. */
  dms_sweep: { name: string; owner: string; time: number };
};

export const expiryKeys = { dms_sweep: ['name'] } as const;

export function expirySteps({ integer, name, narrowTable }: Spelling): string[] {
  return [
    `CREATE TABLE dms_sweep (name ${name(20)} NOT NULL PRIMARY KEY, owner ${name(36)} NOT NULL,
      time ${integer} NOT NULL) ${narrowTable}`,
    'CREATE INDEX dms_entry_by_age ON dms_entry (verdict, version)',
    `ALTER TABLE dms_user ADD COLUMN seen_until ${integer}`,
    'CREATE INDEX dms_user_by_age ON dms_user (seen_until)',
    'CREATE INDEX dms_removal_by_age ON dms_removal (removed_at)',
    'CREATE INDEX dms_alert_by_age ON dms_alert (raised_at)',
    'CREATE INDEX dms_hotspot_by_age ON dms_hotspot (updated_at)',
  ];
}

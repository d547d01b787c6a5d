import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { crc32 } from 'node:zlib';
import { type RecordShape, schemaOf } from './avro.ts';
import type { TopicInfo } from './topic.ts';

export interface Schema {
  /** Derived from the text, so every process agrees on it with no registry. */
  readonly id: number;
  readonly name: string;
  /** Counts from 1 for each record name. */
  readonly version: number;
  readonly text: string;
}

export const releasedFolder = fileURLToPath(import.meta.resolve('#package/topics/released'));

function identify(name: string, version: number, text: string): Schema {
  return { id: crc32(text) >>> 1, name, version, text };
}

/** Every schema that a release has written with, from files named `Record.version.avsc`. */
export const releasedSchemas: readonly Schema[] = readdirSync(releasedFolder)
  .filter((file) => file.endsWith('.avsc'))
  .map((file) => {
    const [name = '', version] = file.split('.');
    const text = JSON.stringify(JSON.parse(readFileSync(join(releasedFolder, file), 'utf8')));
    return identify(name, Number(version), text);
  })
  .sort((a, b) => a.version - b.version);

/** A record's schemas, oldest first. The last is the one in the code. */
export function versionsOf(shape: RecordShape<unknown>): Schema[] {
  const text = schemaOf(shape);
  const older = releasedSchemas.filter((schema) => schema.name === shape.name && schema.text !== text);
  return [...older, identify(shape.name, older.length + 1, text)];
}

/** Confluent's `TopicNameStrategy`, or its `TopicRecordNameStrategy` for a topic with several kinds of record. */
export function subjectOf(prefix: string, { name, records }: TopicInfo, shape: RecordShape<unknown>): string {
  return `${prefix}${name}-${records.length === 1 ? 'value' : `tingfeng.${shape.name}`}`;
}

import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { Mistake } from '../../processors/mistake.ts';
import { isOurs } from '../archive/file-names.ts';
import { sync } from '../archive/shelves/folder.ts';
import { checksumOf, writeJson } from '../moving/files.ts';
import { databaseFiles } from '../moving/parts.ts';

const MANIFEST = 'manifest.json';
const FORMAT = 1;
/** The folder of a backup that the manifest's paths are in. */
export const CONTENTS = 'contents';
export const ARCHIVE = 'archive/';

const isKnown = (path: string): boolean =>
  databaseFiles.includes(path) || (path.startsWith(ARCHIVE) && isOurs(path.slice(ARCHIVE.length)));

const manifestSchema = z.object({
  format: z.literal(FORMAT),
  takenAt: z.iso.datetime(),
  /** Those that had not ended, which a restored monitor sends. */
  pendingDeliveries: z.int(),
  files: z
    .array(z.object({ path: z.string().refine(isKnown), bytes: z.int(), sha256: z.string() }))
    .refine((files) => files.some(({ path }) => path === 'log.db')),
});
export type Manifest = z.output<typeof manifestSchema>;

/** Written last, once every file is on the disk. A folder without it is not a backup. */
export async function seal(
  backup: string,
  paths: string[],
  facts: Omit<Manifest, 'format' | 'files'>,
): Promise<Manifest> {
  const contents = join(backup, CONTENTS);
  const files = [];
  for (const path of paths) {
    const file = join(contents, path);
    await sync(file);
    files.push({ path, bytes: (await stat(file)).size, sha256: await checksumOf(file) });
  }
  for (const folder of [join(contents, ARCHIVE), contents, backup].filter((it) => existsSync(it))) await sync(folder);
  const manifest: Manifest = { format: FORMAT, ...facts, files };
  await writeJson(join(backup, MANIFEST), manifest);
  return manifest;
}

/** Reads the manifest, and checks every file against it. */
export async function verify(backup: string): Promise<Manifest> {
  const refusal = (reason: string): Mistake => new Mistake('bad_backup', `${backup} ${reason}`);
  if (!existsSync(join(backup, MANIFEST)))
    throw refusal(`has no ${MANIFEST}, so it is not a backup, or one that was cut short. Use another.`);
  const text = await readFile(join(backup, MANIFEST), 'utf8');
  const given = await Promise.try(JSON.parse, text).catch(() => null);
  if (given?.format > FORMAT) throw refusal('was made by a newer Tingfeng. Upgrade to restore it.');
  const damage = (what: string): Mistake => refusal(`is damaged: ${what}. Use another backup.`);
  const { data: manifest } = manifestSchema.safeParse(given);
  if (!manifest) throw damage(`${MANIFEST} cannot be read`);
  for (const { path, sha256 } of manifest.files) {
    const file = join(backup, CONTENTS, path);
    if (!existsSync(file)) throw damage(`${path} is missing`);
    if ((await checksumOf(file)) !== sha256) throw damage(`${path} does not match its checksum`);
  }
  return manifest;
}

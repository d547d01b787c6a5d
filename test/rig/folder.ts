import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = mkdtempSync(join(tmpdir(), 'tingfeng-test-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

/** An empty folder that goes when the test file ends. */
export function newFolder() {
  return mkdtempSync(join(root, 'f'));
}

export function newFile(name: string, content: string | Uint8Array) {
  const path = join(newFolder(), name);
  writeFileSync(path, content);
  return path;
}

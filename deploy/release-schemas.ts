import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { catalogue } from '../topics/catalogue.ts';
import { releasedFolder, versionsOf } from '../topics/schemas.ts';

// Adds each record's current schema to topics/released, unless it is there already.
for (const { name, version, text } of catalogue.flatMap(({ records }) => records.flatMap(versionsOf))) {
  const file = join(releasedFolder, `${name}.${version}.avsc`);
  if (existsSync(file)) continue;
  writeFileSync(file, `${JSON.stringify(JSON.parse(text), null, 2)}\n`);
  console.log(`Added ${name}.${version}.avsc`);
}

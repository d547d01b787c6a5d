// Archives pages in the data folder that it is given until it is killed, and prints each capture as it is indexed.
import { randomBytes } from 'node:crypto';
import { writeSync } from 'node:fs';
import { Archive } from '../../streams/archive/archive.ts';
import { settingsFrom } from '../../streams/settings/load-settings.ts';
import { aPage, aSource } from './archive.ts';

const archive = new Archive(settingsFrom({ data: process.argv[2] }), { now: Date.now, append: async () => {} });
await Promise.all(
  Array.from({ length: 8 }, async () => {
    for (;;) {
      const id = randomBytes(8).toString('hex');
      const page = aPage(`<p>${id}</p><!--${randomBytes(100_000).toString('hex')}-->`);
      const kept = await archive.keep(aSource(), page, [{ id, text: id }]);
      writeSync(1, `${JSON.stringify(kept.output.value)}\n`);
      await kept.indexed();
    }
  }),
);

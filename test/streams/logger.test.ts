import assert from 'node:assert/strict';
import { test } from 'node:test';
import { jsonLines, launch } from '../rig/command.ts';
import { newFile } from '../rig/folder.ts';

test('a warning that keeps coming is written five times a minute and then counted, and hides no other', async () => {
  const script = newFile(
    'outage.mjs',
    `import { mock } from 'node:test';
     import { logger } from '${import.meta.resolve('../../streams/logger.ts')}';
     mock.timers.enable({ apis: ['setTimeout'] });
     for (let task = 0; task < 100; task++) logger.warn({ task }, 'Down');
     logger.error('Other');
     mock.timers.tick(60_000);
     logger.warn({ task: 100 }, 'Down');`,
  );
  const { stderr } = await launch([], { script }).ended;
  assert.deepEqual(
    jsonLines(stderr).map(({ task, repeats, msg }) => task ?? (repeats ? `${repeats} more` : msg)),
    [0, 1, 2, 3, 4, 'Other', '95 more', 100],
  );
});

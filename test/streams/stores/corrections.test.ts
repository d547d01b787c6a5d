import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inBothSizes, NOON } from '../../rig/stores.ts';

inBothSizes((fresh) => {
  test("a message's last correction stays, and a page goes on from the one before", async (t) => {
    const { corrections } = await (await fresh(t)).open();
    const note = { source: 'forum', title: null, text: '食堂🫣', correctedBy: '值班', correctedAt: NOON };
    const [first, second] = ['1', '2'].map((id) => ({ ...note, id, verdict: 'BAD' }));
    const undone = { ...first, verdict: 'GOOD' };
    for (const each of [second, first, undone]) await corrections.save(each);
    assert.deepEqual(await corrections.page(), [undone, second]);
    assert.deepEqual(await corrections.page(undone), [second]);
  });
});

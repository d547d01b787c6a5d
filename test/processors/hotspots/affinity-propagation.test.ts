import assert from 'node:assert/strict';
import { test } from 'node:test';
import { propagateAffinity } from '../../../processors/hotspots/affinity-propagation.ts';

const settings = { preference: -30, damping: 0.6, steadyRounds: 15, maxRounds: 200 };
const onALine = (places) =>
  places.map((a, point) => places.map((b, other) => [other, -((a - b) ** 2)]).filter(([other]) => other !== point));

test('each group of points chooses its middle one', () => {
  const found = propagateAffinity(onALine([0, 1, 2, 20, 21, 22, 50]), settings);
  assert.deepEqual(found, { exemplars: [1, 1, 1, 4, 4, 4, 6], converged: true });
});

test('points that are exactly alike settle on one of them', () => {
  const { exemplars } = propagateAffinity(onALine([0, 0, 0, 0, 40, 40]), settings);
  assert.equal(new Set(exemplars.slice(0, 4)).size, 1);
  assert.equal(new Set(exemplars).size, 2);
});

test('two points that have only each other are one cluster, however few the rounds', () => {
  const pair = [[[1, 0.9]], [[0, 0.9]]];
  for (let maxRounds = 1; maxRounds < 50; maxRounds++) {
    const { exemplars } = propagateAffinity(pair, { ...settings, preference: 0, steadyRounds: 5, maxRounds });
    assert.equal(exemplars[0], exemplars[1]);
  }
});

test('a point with no candidates stands for itself, and no points make no clusters', () => {
  assert.deepEqual(propagateAffinity([[]], settings).exemplars, [0]);
  assert.deepEqual(propagateAffinity([], settings).exemplars, []);
});

test('without convergence it says so, and still gives the clusters it was settling on', () => {
  const found = propagateAffinity(onALine([0, 1, 2, 20, 21, 22]), { ...settings, steadyRounds: 100, maxRounds: 30 });
  assert.deepEqual(found, { exemplars: [1, 1, 1, 4, 4, 4], converged: false });
});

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

// biome-ignore format: one point a line would fill a screen
const scattered = [
  [36, 38], [25, 26], [37, 61], [35, 60], [48, 26], [44, 49], [23, 57], [53, 34], [77, 69], [20, 30], [17, 8], [66, 49],
  [69, 54], [49, 46], [63, 38], [11, 28], [41, 40], [24, 57], [32, 51], [31, 71], [25, 33], [57, 55], [62, 57], [45, 19],
];

// From scikit-learn 1.10's affinity_propagation, with these settings and the negative squared distance. It ends by
// moving each exemplar to the middle of its cluster, which ours does not: at -6000 that moves one point.
for (const [preference, expected] of [
  [-200, [16, 9, 3, 3, 4, 16, 6, 4, 8, 9, 10, 22, 22, 16, 14, 9, 16, 6, 3, 3, 9, 22, 22, 4]],
  [-600, [16, 9, 3, 3, 4, 16, 3, 4, 12, 9, 9, 12, 12, 16, 12, 9, 16, 3, 3, 3, 9, 12, 12, 4]],
  [-1500, [16, 9, 3, 3, 16, 16, 3, 16, 12, 9, 9, 12, 12, 16, 12, 9, 16, 3, 3, 3, 9, 12, 12, 16]],
]) {
  test(`at a preference of ${String(preference)} the clusters are scikit-learn's`, () => {
    const points = scattered.map(([x, y], point) =>
      scattered.map(([a, b], other) => [other, -((x - a) ** 2 + (y - b) ** 2)]).filter(([other]) => other !== point),
    );
    const byFirstMember = (exemplars) => exemplars.map((exemplar) => exemplars.indexOf(exemplar));
    const { exemplars } = propagateAffinity(points, { ...settings, preference });
    assert.deepEqual(byFirstMember(exemplars), byFirstMember(expected));
  });
}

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

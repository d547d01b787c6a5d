import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seeded } from '../../../streams/training/random.ts';
import { GATE_WIDTH, largestStates, UNITS } from '../../../streams/training/recurrence.ts';
import { tf } from '../../../streams/training/tensorflow.ts';

/** The textbook LSTM, in operations that TensorFlow.js differentiates by itself. */
function textbook(projected, recurrent, backward) {
  let hidden = tf.zeros([projected.shape[1], UNITS]);
  let cell = hidden;
  const steps = tf.unstack(projected);
  const states = (backward ? steps.toReversed() : steps).map((step) => {
    const [input, output, forget, candidate] = tf.split(tf.add(step, tf.matMul(hidden, recurrent)), 4, 1);
    cell = tf.add(tf.mul(tf.sigmoid(forget), cell), tf.mul(tf.sigmoid(input), tf.tanh(candidate)));
    hidden = tf.mul(tf.sigmoid(output), tf.tanh(cell));
    return hidden;
  });
  return tf.relu(tf.max(tf.stack(states), 0));
}

for (const backward of [false, true])
  test(`reading ${backward ? 'backward' : 'forward'}, states and gradients are those of the textbook LSTM`, () => {
    const random = seeded(7);
    const noise = (shape) => tf.rand(shape, () => random() - 0.5);
    const inputs = [noise([9, 3, GATE_WIDTH]), noise([UNITS, GATE_WIDTH])];
    const outer = noise([3, UNITS]);

    const [ours, theirs] = [largestStates, textbook].map((lstm) => {
      const { value, grads } = tf.valueAndGrads((projected, recurrent) => lstm(projected, recurrent, backward))(
        inputs,
        outer,
      );
      return [value, ...grads];
    });

    for (const [at, tensor] of ours.entries()) assert.ok(tf.max(tf.abs(tf.sub(tensor, theirs[at]))).arraySync() < 1e-5);
  });

import { setThreadsCount } from '@tensorflow/tfjs-backend-wasm';
// The Node build of the core registers no gradients; this package does.
import '@tensorflow/tfjs-layers';
import * as tf from '@tensorflow/tfjs-core';

/** The gradient of an embedding lookup, which the wasm back end lacks: adds each row to the row that its id names. */
const sumRowsById: tf.KernelFunc = ({ inputs, attrs }) => {
  const { x, segmentIds } = inputs as Record<'x' | 'segmentIds', tf.Tensor>;
  const { numSegments } = attrs as unknown as tf.UnsortedSegmentSumAttrs;
  const rows = x.dataSync();
  const width = x.size / segmentIds.size;
  const sums = new Float32Array(numSegments * width);
  for (const [row, id] of segmentIds.dataSync().entries())
    for (let at = 0; at < width; at++)
      sums[id * width + at] = (sums[id * width + at] ?? 0) + (rows[row * width + at] ?? 0);
  return tf.tensor(sums, [numSegments, ...x.shape.slice(1)]);
};

/** The stock gradient asks the product to transpose, and on wasm that takes ten times as long as doing it first. */
function productGradient(outer: tf.Tensor | tf.Tensor[], saved: tf.Tensor[]) {
  const [a, b] = saved as [tf.Tensor, tf.Tensor];
  return {
    a: () => tf.matMul(outer as tf.Tensor, tf.transpose(b)),
    b: () => tf.matMul(tf.transpose(a), outer as tf.Tensor),
  };
}

tf.registerGradient({ kernelName: tf.BatchMatMul, inputsToSave: ['a', 'b'], gradFunc: productGradient });
tf.registerKernel({ kernelName: tf.UnsortedSegmentSum, backendName: 'wasm', kernelFunc: sumRowsById });
// The products are too small to share out.
setThreadsCount(1);
await tf.setBackend('wasm');

export { tf };

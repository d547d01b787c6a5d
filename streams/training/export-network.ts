import { LOGITS } from '../../processors/classifier/ngrams.ts';
import { type Direction, EMBEDDING, type Network } from './network.ts';
import { type Bytes, constant, model, node, port } from './onnx.ts';
import { GATE_WIDTH, UNITS } from './recurrence.ts';
import { tf } from './tensorflow.ts';

/** The network as an ONNX graph from UTF-16 units to logits. */
export function exportNetwork(network: Network): Bytes {
  const constants: Bytes[] = [constant('rows', [network.rows.length], network.rows)];
  tf.tidy(() => {
    const both = (part: (direction: Direction) => tf.Tensor) => tf.stack(network.directions.map(part));
    const weights = {
      embedding: network.embedding,
      input: both(({ input }) => tf.transpose(tf.slice(input, 0, EMBEDDING))),
      recurrent: both(({ recurrent }) => tf.transpose(recurrent)),
      // ONNX has a second bias, for the recurrent product.
      bias: both(({ input }) => tf.concat([tf.squeeze(tf.slice(input, EMBEDDING)), tf.zeros([GATE_WIDTH])])),
      heads: network.heads,
      headBias: network.headBias,
    };
    for (const [name, tensor] of Object.entries(weights))
      constants.push(constant(name, tensor.shape, tensor.dataSync<'float32'>()));
  });
  return model('classifier', {
    inputs: [port('characters', 'int32', ['steps', 'lanes']), port('lengths', 'int32', ['lanes'])],
    constants,
    nodes: [
      node('ids', 'Gather', ['rows', 'characters']),
      node('embedded', 'Gather', ['embedding', 'ids']),
      node('states', 'LSTM', ['embedded', 'input', 'recurrent', 'bias', 'lengths'], {
        direction: 'bidirectional',
        hidden_size: UNITS,
      }),
      node('largest', 'ReduceMax', ['states'], { axes: [0], keepdims: 0 }),
      // States past a text's end are zero. Flooring every text at zero makes the padding invisible.
      node('floored', 'Relu', ['largest']),
      node('byLane', 'Transpose', ['floored'], { perm: [1, 0, 2] }),
      node('pooled', 'Flatten', ['byLane']),
      node('logits', 'Gemm', ['pooled', 'heads', 'headBias']),
    ],
    outputs: [port('logits', 'float32', ['lanes', LOGITS])],
  });
}

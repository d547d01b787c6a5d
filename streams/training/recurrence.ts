import { tf } from './tensorflow.ts';

export const UNITS = 32;
/** A lane's gates lie side by side, in ONNX's order. */
export const [INPUT, OUTPUT, FORGET, CANDIDATE, GATE_WIDTH] = [0, UNITS, 2 * UNITS, 3 * UNITS, 4 * UNITS];

/** What one step computed, kept for the way back. */
interface Step {
  gates: Float32Array;
  cell: Float32Array;
  squashed: Float32Array;
  hidden: Float32Array;
}

const sigmoid = (value: number): number => 1 / (1 + Math.exp(-value));
const tanh = (value: number): number => 2 * sigmoid(2 * value) - 1;

function product(rows: Float32Array, matrix: tf.Tensor2D): Float32Array {
  const [width] = matrix.shape;
  return tf.matMul(tf.tensor2d(rows, [rows.length / width, width]), matrix).dataSync<'float32'>();
}

function stepForward(before: Step, projected: Float32Array, recurrent: tf.Tensor2D): Step {
  const gates = product(before.hidden, recurrent);
  const [cell, squashed, hidden] = [before.cell.slice(), before.cell.slice(), before.cell.slice()];
  for (let at = 0; at < cell.length; at++) {
    const gate = 4 * at - 3 * (at % UNITS);
    for (let each = gate; each < gate + CANDIDATE; each += UNITS)
      gates[each] = sigmoid(gates[each]! + projected[each]!);
    gates[gate + CANDIDATE] = tanh(gates[gate + CANDIDATE]! + projected[gate + CANDIDATE]!);
    cell[at] = gates[gate + FORGET]! * cell[at]! + gates[gate + INPUT]! * gates[gate + CANDIDATE]!;
    squashed[at] = tanh(cell[at]!);
    hidden[at] = gates[gate + OUTPUT]! * squashed[at]!;
  }
  return { gates, cell, squashed, hidden };
}

/** Fills `byGate`, and turns `byCell` into the gradient by the cell before this step. */
function stepBack(before: Step, step: Step, byHidden: Float32Array, byCell: Float32Array, byGate: Float32Array): void {
  const { gates, squashed } = step;
  for (let at = 0; at < byCell.length; at++) {
    const gate = 4 * at - 3 * (at % UNITS);
    const input = gates[gate + INPUT]!;
    const output = gates[gate + OUTPUT]!;
    const forget = gates[gate + FORGET]!;
    const candidate = gates[gate + CANDIDATE]!;
    const cell = byCell[at]! + byHidden[at]! * output * (1 - squashed[at]! * squashed[at]!);
    byGate[gate + INPUT] = cell * candidate * input * (1 - input);
    byGate[gate + OUTPUT] = byHidden[at]! * squashed[at]! * output * (1 - output);
    byGate[gate + FORGET] = cell * before.cell[at]! * forget * (1 - forget);
    byGate[gate + CANDIDATE] = cell * input * (1 - candidate * candidate);
    byCell[at] = cell * forget;
  }
}

/**
 * Runs an LSTM over `projected` (steps × lanes × gates) and gives each unit's largest state, or zero if that is more.
 * Built from small operations, TensorFlow.js spends most of its time slicing and keeping books, so this is one
 * operation with its own gradient.
 */
export function largestStates(projected: tf.Tensor3D, recurrent: tf.Tensor2D, backward: boolean): tf.Tensor {
  const [length, lanes] = projected.shape;
  const size = lanes * UNITS;
  const part = (all: Float32Array, time: number, width: number): Float32Array => {
    const start = (backward ? length - 1 - time : time) * lanes * width;
    return all.subarray(start, start + lanes * width);
  };

  return tf.customGrad(() => {
    const inputs = projected.dataSync<'float32'>();
    const zeros = new Float32Array(size);
    const steps: Step[] = [{ gates: zeros, cell: zeros, squashed: zeros, hidden: zeros }];
    const largest = new Float32Array(size);
    const largestAt = new Int32Array(size).fill(-1);
    for (let time = 0; time < length; time++) {
      const step = stepForward(steps[time]!, part(inputs, time, GATE_WIDTH), recurrent);
      steps.push(step);
      for (let at = 0; at < size; at++) {
        if (step.hidden[at]! <= largest[at]!) continue;
        largest[at] = step.hidden[at]!;
        largestAt[at] = time;
      }
    }

    const gradFunc = (outer: tf.Tensor): tf.Tensor[] => {
      const byLargest = outer.dataSync<'float32'>();
      const transposed = tf.transpose(recurrent);
      const byGates = new Float32Array(inputs.length);
      const hiddens = new Float32Array(length * size);
      const byCell = new Float32Array(size);
      let byHidden: Float32Array = new Float32Array(size);
      for (let time = length - 1; time >= 0; time--) {
        for (let at = 0; at < size; at++) if (largestAt[at] === time) byHidden[at]! += byLargest[at]!;
        const byGate = part(byGates, time, GATE_WIDTH);
        stepBack(steps[time]!, steps[time + 1]!, byHidden, byCell, byGate);
        part(hiddens, time, UNITS).set(steps[time]!.hidden);
        byHidden = product(byGate, transposed);
      }
      const byProjected = tf.tensor2d(byGates, [length * lanes, GATE_WIDTH]);
      const byRecurrent = tf.matMul(tf.transpose(tf.tensor2d(hiddens, [length * lanes, UNITS])), byProjected);
      return [tf.reshape(byProjected, projected.shape), byRecurrent];
    };
    return { value: tf.tensor2d(largest, [lanes, UNITS]), gradFunc };
  })(projected, recurrent);
}

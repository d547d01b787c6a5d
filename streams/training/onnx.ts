/** The few messages of onnx.proto that a small graph needs. The numbers are that file's field numbers. */

type Value = number | string | Uint8Array;
export type Bytes = Uint8Array;

const IR_VERSION = 8;
const OPSET = 17;
const ELEMENT_TYPES = { float32: 1, int32: 6 } as const;
const ATTRIBUTE_TYPES = { int: 2, string: 3, ints: 7 } as const;

function varint(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)];
}

function field(number: number, value: Value): Bytes[] {
  if (typeof value === 'number') return [Buffer.from([...varint(number << 3), ...varint(value)])];
  const bytes = Buffer.from(value);
  return [Buffer.from([...varint((number << 3) | 2), ...varint(bytes.length)]), bytes];
}

/** Encodes a protocol buffer. An array is a repeated field. */
function message(fields: Record<number, Value | readonly Value[]>): Bytes {
  return Buffer.concat(
    Object.entries(fields).flatMap(([number, values]) => [values].flat().flatMap((value) => field(+number, value))),
  );
}

function attribute([name, value]: [string, number | string | number[]]): Bytes {
  if (typeof value === 'number') return message({ 1: name, 3: value, 20: ATTRIBUTE_TYPES.int });
  if (typeof value === 'string') return message({ 1: name, 4: value, 20: ATTRIBUTE_TYPES.string });
  return message({ 1: name, 8: value, 20: ATTRIBUTE_TYPES.ints });
}

export function node(
  output: string,
  operator: string,
  inputs: string[],
  attributes: Record<string, number | string | number[]> = {},
): Bytes {
  return message({ 1: inputs, 2: output, 4: operator, 5: Object.entries(attributes).map(attribute) });
}

export function constant(name: string, shape: number[], data: Float32Array | Int32Array): Bytes {
  const type = data instanceof Float32Array ? ELEMENT_TYPES.float32 : ELEMENT_TYPES.int32;
  return message({ 1: shape, 2: type, 8: name, 9: new Uint8Array(data.buffer, data.byteOffset, data.byteLength) });
}

/** An input or output. A dimension given by name is set by each run. */
export function port(name: string, type: keyof typeof ELEMENT_TYPES, shape: (number | string)[]): Bytes {
  const dimensions = shape.map((size) => message(typeof size === 'number' ? { 1: size } : { 2: size }));
  return message({ 1: name, 2: message({ 1: message({ 1: ELEMENT_TYPES[type], 2: message({ 1: dimensions }) }) }) });
}

export function model(name: string, parts: Record<'inputs' | 'constants' | 'nodes' | 'outputs', Bytes[]>): Bytes {
  const graph = message({ 1: parts.nodes, 2: name, 5: parts.constants, 11: parts.inputs, 12: parts.outputs });
  return message({ 1: IR_VERSION, 2: 'tingfeng', 7: graph, 8: message({ 2: OPSET }) });
}

import { PACKAGE_ROOT } from '@sluice/platform/package-info';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';

export interface WeightsFile<Header> {
  header: Header;
  weights: Float32Array;
}

/** Weights are rounded to this step: too fine to change an answer, and it compresses well. */
const STEP = 1 / 256;
const INT16_MAX = 32_767;

export function modelPath(name: string): string {
  return path.join(PACKAGE_ROOT, 'models', name);
}

/** One line of JSON, then little-endian 16-bit weights, all gzipped. */
export function encodeWeights<Header>({ header, weights }: WeightsFile<Header>): Buffer {
  const body = Buffer.alloc(weights.length * 2);
  weights.forEach((weight, i) => {
    body.writeInt16LE(Math.max(-INT16_MAX, Math.min(INT16_MAX, Math.round(weight / STEP))), i * 2);
  });
  return gzipSync(Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), body]));
}

export function decodeWeights<Header>(file: Uint8Array): WeightsFile<Header> {
  const bytes = gunzipSync(file);
  const bodyStart = bytes.indexOf('\n') + 1;
  const body = new DataView(bytes.buffer, bytes.byteOffset + bodyStart, bytes.length - bodyStart);
  const weights = new Float32Array(body.byteLength / 2);
  for (let i = 0; i < weights.length; i++) weights[i] = body.getInt16(i * 2, true) * STEP;
  return { header: JSON.parse(bytes.toString('utf8', 0, bodyStart)) as Header, weights };
}

/**
 * Tuned JavaScript for the same descents. Each starts at 0 and returns [intercept, slope].
 * The batch loops take two points at a time, and so need an even number of them.
 */

export function batchSquared(x: Float64Array, y: Float64Array, rate: number, steps: number): number[] {
  const n = x.length;
  let b = 0;
  let w = 0;
  for (let step = 0; step < steps; step++) {
    let gb = 0;
    let gw = 0;
    for (let i = 0; i < n; i += 2) {
      const x0 = x[i];
      const x1 = x[i + 1];
      const r0 = b + w * x0 - y[i];
      const r1 = b + w * x1 - y[i + 1];
      gb += r0 + r1;
      gw += r0 * x0 + r1 * x1;
    }
    b -= (rate * gb) / n;
    w -= (rate * gw) / n;
  }
  return [b, w];
}

export function batchHuber(
  x: Float64Array,
  y: Float64Array,
  delta: number,
  rate: number,
  steps: number,
): number[] {
  const n = x.length;
  let b = 0;
  let w = 0;
  for (let step = 0; step < steps; step++) {
    let gb = 0;
    let gw = 0;
    for (let i = 0; i < n; i += 2) {
      const x0 = x[i];
      const x1 = x[i + 1];
      const r0 = b + w * x0 - y[i];
      const r1 = b + w * x1 - y[i + 1];
      // Twice the clamp, with no branch.
      const pull0 = Math.abs(r0 + delta) - Math.abs(r0 - delta);
      const pull1 = Math.abs(r1 + delta) - Math.abs(r1 - delta);
      gb += pull0 + pull1;
      gw += pull0 * x0 + pull1 * x1;
    }
    b -= (rate * gb) / (2 * n);
    w -= (rate * gw) / (2 * n);
  }
  return [b, w];
}

export function stochasticRandom(x: Float64Array, y: Float64Array, rate: number, steps: number): number[] {
  const n = x.length;
  let b = 0;
  let w = 0;
  for (let step = 0; step < steps; step++) {
    const i = (Math.random() * n) | 0;
    const move = rate * (b + w * x[i] - y[i]);
    b -= move;
    w -= move * x[i];
  }
  return [b, w];
}

export function stochasticXorshift(x: Float64Array, y: Float64Array, rate: number, steps: number): number[] {
  const toRow = x.length / 2 ** 32;
  let state = 123456789;
  let b = 0;
  let w = 0;
  for (let step = 0; step < steps; step++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    const i = ((state >>> 0) * toRow) | 0;
    const move = rate * (b + w * x[i] - y[i]);
    b -= move;
    w -= move * x[i];
  }
  return [b, w];
}

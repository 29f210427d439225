/** Hand-tuned JavaScript for the same descents. Each starts at 0 and returns [intercept, slope]. */

export function batchSquared(x: Float64Array, y: Float64Array, rate: number, steps: number): number[] {
  const n = x.length;
  let b = 0;
  let w = 0;
  for (let step = 0; step < steps; step++) {
    let gb = 0;
    let gw = 0;
    for (let i = 0; i < n; i++) {
      const r = b + w * x[i] - y[i];
      gb += r;
      gw += r * x[i];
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
    for (let i = 0; i < n; i++) {
      const r = b + w * x[i] - y[i];
      // Twice the clamp, with no branch. Math.min and Math.max are far slower.
      const pull = Math.abs(r + delta) - Math.abs(r - delta);
      gb += pull;
      gw += pull * x[i];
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

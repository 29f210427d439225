import { randomLcg, randomNormal } from "d3-random";

export interface Points {
  x: Float64Array[];
  y: Float64Array;
  /** Each row's features and then its y, which is how a JavaScript loop likes them. */
  rows: Float64Array;
}

/** x is standardised already, so that the loops take the same steps as Downhill without paying to scale it. */
export function makePoints(count: number, features: number): Points {
  const uniform = randomLcg(count);
  const noise = randomNormal.source(uniform)();
  const x = Array.from({ length: features }, () => {
    const raw = Float64Array.from({ length: count }, uniform);
    const mean = raw.reduce((sum, value) => sum + value) / count;
    const sd = Math.sqrt(raw.reduce((sum, value) => sum + (value - mean) ** 2, 0) / count);
    return raw.map((value) => (value - mean) / sd);
  });
  // Every other feature has no effect, as is common, and as is hardest for an exact fit.
  const signal = (row: number): number =>
    x.reduce((sum, column, j) => sum + (j % 2 ? 0 : (2 * column[row]) / (j + 1)), 3);
  const y = x[0].map((_, row) => signal(row) + noise() * (uniform() < 0.05 ? 5 : 1));
  const width = features + 1;
  const rows = Float64Array.from(
    { length: count * width },
    (_, at) => (x[at % width] ?? y)[Math.floor(at / width)],
  );
  return { x, y, rows };
}

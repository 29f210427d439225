/** Seeded problems of the kind that a learner brings: 10 to 500 rows, with up to 8 features or degree 6. */
import { randomLcg, randomNormal } from "d3-random";
import type { ModelOptions } from "../../../web/solver/index.ts";

export interface Ordinary {
  name: string;
  options: Pick<ModelOptions, "x" | "y" | "degree">;
  rows: number;
}

export type Kind = "line" | "polynomial" | "features";

export function ordinaryProblem(kind: Kind, seed: number): Ordinary {
  const uniform = randomLcg(seed * 7919 + kind.length);
  const normal = randomNormal.source(uniform)();
  const logUniform = (low: number, high: number): number => low * (high / low) ** uniform();
  const whole = (low: number, high: number): number => low + Math.floor(uniform() * (high - low + 1));
  const degree = kind === "polynomial" ? whole(2, 6) : 1;
  const features = kind === "features" ? whole(2, 8) : 1;
  // At least two rows for each parameter, or the fit is all but exact and its cost says little.
  const rows = Math.round(logUniform(Math.max(10, 2 * (degree * features + 1)), 500));

  // Features are flat or bell-shaped, share a common part, and come in units of their own.
  const draw = uniform() < 0.5 ? normal : () => Math.sqrt(12) * (uniform() - 0.5);
  const shared = features > 1 ? 2 * uniform() : 0;
  const common = Array.from({ length: rows }, draw);
  const columns = Array.from({ length: features }, () => common.map((value) => shared * value + draw()));
  const x = columns.map((column) => {
    const [unit, origin] = [logUniform(0.1, 1000), 5 * uniform()];
    return column.map((value) => unit * (origin + value));
  });

  const weights = columns.map(() => normal() + Math.sign(normal()) / 2);
  const bend = kind === "polynomial" ? 1 + uniform() : 0;
  const signal = common.map((_, i) =>
    columns.reduce(
      (sum, column, j) => sum + weights[j] * (bend ? Math.sin(bend * column[i] + 1) : column[i]),
      0,
    ),
  );
  const [unit, level, noise] = [logUniform(0.1, 10_000), 5 * uniform(), logUniform(0.05, 0.7)];
  const outliers = uniform() < 0.3 ? 0.05 : 0;
  const y = signal.map((value) => unit * (level + value + noise * normal() * (uniform() < outliers ? 8 : 1)));
  const shape = `${degree > 1 ? `degree ${degree}` : `${features} feature(s)`}${draw === normal ? ", bell" : ""}`;
  return { name: `${shape}, ${rows} rows, seed ${seed}`, options: { x, y, degree }, rows };
}

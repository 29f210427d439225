/** The work that is timed. Each peer gets the data in the form that it likes best, made beforehand. */
import { randomLcg, randomNormal } from "d3-random";
import { regressionLinear, regressionPoly } from "d3-regression";
import { PolynomialRegression, SimpleLinearRegression } from "ml-regression";
import { linearRegression } from "simple-statistics";
import type { DescentOptions, ModelOptions, Solver } from "../../../web/solver/index.ts";
import { batchHuber, batchSquared, stochasticRandom, stochasticXorshift } from "./loops.ts";
import { TENSORFLOW, tensorflowBatch } from "./tensorflow.ts";

/** Does the work, and returns the coefficients. */
export type Contender = () => number[];

export interface Race {
  work: string;
  downhill: Contender;
  peers: Record<string, Contender>;
  /** How far any coefficient may be from Downhill's. */
  tolerance: number;
}

/** x is standardised already, so that the loops take the same steps as Downhill without paying to scale it. */
function makePoints(count: number): { x: Float64Array; y: Float64Array } {
  const uniform = randomLcg(count);
  const noise = randomNormal.source(uniform)();
  const raw = Float64Array.from({ length: count }, uniform);
  const mean = raw.reduce((sum, value) => sum + value) / count;
  const sd = Math.sqrt(raw.reduce((sum, value) => sum + (value - mean) ** 2, 0) / count);
  const x = raw.map((value) => (value - mean) / sd);
  return { x, y: x.map((value) => 3 + 2 * value + noise() * (uniform() < 0.05 ? 5 : 1)) };
}

export function races(solver: Solver, count: number): Race[] {
  const { x, y } = makePoints(count);
  const [xs, ys] = [Array.from(x), Array.from(y)];
  const pairs = xs.map((value, i): [number, number] => [value, ys[i]]);
  const descend = (options: Partial<ModelOptions> & DescentOptions) => (): number[] => {
    const run = solver.descend({ x, y, stop: { rule: "never" }, ...options });
    const { theta } = run.finish();
    run.dispose();
    return theta;
  };
  const stochastic = (sampling: DescentOptions["sampling"], how: string): Race => ({
    work: `10 million stochastic steps, ${how}`,
    downhill: descend({ batchSize: 1, sampling, rate: 1e-5, maxSteps: 1e7 }),
    peers: {
      "loop on Math.random": () => stochasticRandom(x, y, 1e-5, 1e7),
      "loop with inline xorshift": () => stochasticXorshift(x, y, 1e-5, 1e7),
    },
    tolerance: 0.05,
  });
  return [
    {
      work: "1,000 batch steps, squared",
      downhill: descend({ rate: 0.002, maxSteps: 1000 }),
      peers: {
        "Float64Array loop": () => batchSquared(x, y, 0.002, 1000),
        [TENSORFLOW]: () => tensorflowBatch(x, y, 0.002, 1000),
      },
      tolerance: 1e-3,
    },
    {
      work: "1,000 batch steps, Huber",
      downhill: descend({ loss: "huber", delta: 1.5, rate: 0.005, maxSteps: 1000 }),
      peers: { "branch-free Float64Array loop": () => batchHuber(x, y, 1.5, 0.005, 1000) },
      tolerance: 1e-9,
    },
    stochastic("replace", "with replacement"),
    stochastic("shuffle", "shuffled"),
    {
      work: "exact fit, degree 5",
      downhill: () => solver.fit({ x, y, degree: 5 }).theta,
      peers: {
        "d3-regression": () => regressionPoly().order(5)(pairs).coefficients,
        "ml-regression": () => new PolynomialRegression(xs, ys, 5).coefficients,
      },
      tolerance: 1e-6,
    },
    {
      work: "exact fit, line",
      downhill: () => solver.fit({ x, y }).theta,
      peers: {
        "ml-regression": () => new SimpleLinearRegression(xs, ys).coefficients,
        "simple-statistics": () => {
          const { b, m } = linearRegression(pairs);
          return [b, m];
        },
        "d3-regression": () => {
          const { b, a } = regressionLinear()(pairs);
          return [b, a];
        },
      },
      tolerance: 1e-9,
    },
    ...(["huber", "absolute"] as const).map((loss) => ({
      work: `exact fit, line, ${loss} loss`,
      downhill: () => solver.fit({ x, y, loss }).theta,
      peers: {},
      tolerance: 0,
    })),
  ];
}

/** The work that is timed. Each peer gets the data in the form that it likes best, made beforehand. */
import { regressionLinear, regressionPoly } from "d3-regression";
import type * as Ml from "ml-regression";
import { linearRegression } from "simple-statistics";
import type { DescentOptions, ModelOptions, Solver } from "../../../web/solver/index.ts";
import { type LoopOptions, writeLoop } from "./loop.ts";
import { makePoints } from "./points.ts";
import type * as Tensorflow from "./tensorflow.ts";

export const TENSORFLOW = "TensorFlow.js (WASM)";

/** A contender is only called in the lane that has loaded its library. */
interface Libraries {
  tensorflow: typeof Tensorflow;
  ml: typeof Ml;
}

/** Does the work, and returns the coefficients. */
export type Contender = () => number[];

export interface Race {
  work: string;
  downhill: Contender;
  peers: Record<string, Contender>;
  /** How far any coefficient may be from Downhill's. */
  tolerance: number;
}

/** It must take all of its steps, as its peers do. */
export function descending(solver: Solver, options: ModelOptions & DescentOptions): Contender {
  return () => {
    const run = solver.descend({ stop: { rule: "never" }, ...options });
    const { theta, steps } = run.finish();
    run.dispose();
    if (steps !== options.maxSteps)
      throw new Error(`A run ended after ${steps} of its ${options.maxSteps} steps.`);
    return theta;
  };
}

export function races(solver: Solver, count: number, { tensorflow, ml } = {} as Libraries): Race[] {
  const {
    x: [x],
    y,
    rows,
  } = makePoints(count, 1);
  const [xs, ys] = [Array.from(x), Array.from(y)];
  const pairs = xs.map((value, i): [number, number] => [value, ys[i]]);
  const looping = (options: LoopOptions): Contender => {
    const loop = writeLoop(1, options);
    return () => loop(rows);
  };
  const batch = (work: string, options: LoopOptions, others: Race["peers"] = {}): Race => ({
    work: `1,000 batch steps, ${work}`,
    downhill: descending(solver, { x, y, ...options }),
    peers: { "Float64Array loop": looping(options), ...others },
    tolerance: 1e-3,
  });
  const stochastic = { batchSize: 1, rate: 1e-5, maxSteps: 1e7 };
  const copy = new Float64Array(2 * count);
  return [
    batch(
      "squared",
      { rate: 0.002, maxSteps: 1000 },
      { [TENSORFLOW]: () => tensorflow.tensorflowBatch(x, y, 0.002, 1000) },
    ),
    batch("Huber", { loss: "huber", delta: 1.5, rate: 0.1, maxSteps: 1000 }),
    {
      work: "10 million stochastic steps",
      downhill: descending(solver, { x, y, ...stochastic }),
      peers: {
        "loop on Math.random": looping(stochastic),
        "loop with inline xorshift": looping({ ...stochastic, random: "xorshift" }),
      },
      tolerance: 0.05,
    },
    {
      work: "exact fit, degree 5",
      downhill: () => solver.fit({ x, y, degree: 5 }).theta,
      peers: {
        "d3-regression": () => regressionPoly().order(5)(pairs).coefficients,
        "ml-regression": () => new ml.PolynomialRegression(xs, ys, 5).coefficients,
      },
      tolerance: 1e-6,
    },
    {
      work: "exact fit, line",
      downhill: () => solver.fit({ x, y }).theta,
      peers: {
        "ml-regression": () => new ml.SimpleLinearRegression(xs, ys).coefficients,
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
    {
      work: "exact fit, line, beside what it cannot do without",
      downhill: () => solver.fit({ x, y }).theta,
      peers: {
        "copying the points once": () => {
          copy.set(x);
          copy.set(y, count);
          return [];
        },
      },
      tolerance: 0,
    },
    ...(["huber", "absolute"] as const).map((loss) => ({
      work: `exact fit, line, ${loss} loss`,
      downhill: () => solver.fit({ x, y, loss }).theta,
      peers: {},
      tolerance: 0,
    })),
  ];
}

import { cross, range, sum } from "d3-array";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  expectClose,
  houses,
  LOSSES,
  lineCost,
  lineResiduals,
  mean,
  noisyLine,
  noisyPlane,
  type Points,
  sd,
  solver,
} from "./support.ts";

const quick = { seed: 1, numRuns: 150 };

/** Small whole numbers, so that ties, repeats and exact fits are common. */
const gridPoints = fc
  .array(fc.tuple(fc.integer({ min: -6, max: 6 }), fc.integer({ min: -9, max: 9 })), {
    minLength: 2,
    maxLength: 14,
  })
  .map((pairs): Points => ({ x: pairs.map(([x]) => x), y: pairs.map(([, y]) => y) }))
  .filter(({ x }) => sd(x) > 0);

describe("least squares", () => {
  it("matches the textbook line, with and without ridge", () => {
    fc.assert(
      fc.property(gridPoints, fc.constantFrom(0, 0.3, 50), ({ x, y }, ridge) => {
        const slope = mean(x.map((value, i) => (value - mean(x)) * y[i])) / sd(x) ** 2 / (1 + ridge);
        const best = solver.fit({ x, y, ridge });
        expectClose(best.theta, [mean(y) - slope * mean(x), slope], 1e-12, 1e-13);
        expectClose(best.cost, lineCost({ x, y }, best.theta, { ridge }), 1e-12, 1e-20);
      }),
      quick,
    );
  });

  it.each([1, 1e-4])("keeps its digits on many points with noise of %d", (noise) => {
    // Copies of the same points have the same answer, and a few points take the most careful path.
    const { x, y: loose } = noisyLine(101);
    const y = x.map((value, i) => 3 + 2 * value + noise * loose[i]);
    const few = solver.fit({ x, y });
    const many = solver.fit({ x: Array(999).fill(x).flat(), y: Array(999).fill(y).flat() });
    expectClose([...many.theta, many.cost], [...few.theta, few.cost], 1e-12);
  });

  it("recovers a polynomial of degree 12 exactly", () => {
    const theta = [3, -1, 4, 1, -5, 9, 2, -6, 5, 3, -5, 8, 1];
    const x = Array.from({ length: 21 }, (_, i) => i - 8);
    const y = x.map((value) => theta.reduceRight((sum, coefficient) => sum * value + coefficient));
    expect(solver.fit({ x, y, degree: 12 })).toMatchObject({ theta, cost: 0, r2: 1 });
  });

  it("leaves residuals at right angles to each of 32 features", () => {
    const { x, y } = noisyPlane(700, 32);
    const residuals = solver
      .fit({ x, y })
      .predict(x)
      .map((value, i) => value - y[i]);
    for (const column of x) expectClose(mean(column.map((value, i) => value * residuals[i])), 0, 0, 1e-11);
  });

  it.each([40, 50_000])("names a column that is a rounded mix of earlier ones, among %i rows", (count) => {
    const {
      x: [a, b, c],
      y,
    } = noisyPlane(count, 3);
    const best = solver.fit({ x: [a, b, a.map((value, i) => 1.8 * value - b[i] / 3 + 1e6), c], y });
    expect(best).toMatchObject({ rank: 4, dependent: [3] });
    const [t0, t1, t2, t3] = solver.fit({ x: [a, b, c], y }).theta;
    expectClose(best.theta, [t0, t1, t2, 0, t3], 1e-11);
  });

  it("finds the rank of a polynomial on few distinct x", () => {
    for (let distinct = 1; distinct <= 12; distinct++) {
      const x = Array.from({ length: 600 }, (_, i) => 0.1 * ((i % distinct) + 1) ** 1.5);
      expect(solver.fit({ x, y: noisyLine(600).y, degree: 12 }).rank).toBe(distinct);
    }
  });
});

describe("the robust losses", () => {
  it("match the best absolute-loss line through any two points", () => {
    fc.assert(
      fc.property(gridPoints, (points) => {
        const { x, y } = points;
        const costs = x.flatMap((_, i) =>
          x.map((_, j) => {
            const slope = x[i] === x[j] ? 0 : (y[j] - y[i]) / (x[j] - x[i]);
            return lineCost(points, [y[i] - slope * x[i], slope], { loss: "absolute" });
          }),
        );
        const best = solver.fit({ x, y, loss: "absolute" });
        expectClose(
          [best.cost, lineCost(points, best.theta, { loss: "absolute" })],
          Array(2).fill(Math.min(...costs)),
          1e-11,
          1e-12,
        );
      }),
      quick,
    );
  });

  it("have no better neighbour, at any δ and ridge", () => {
    const costings = fc.record({
      loss: fc.constantFrom("huber", "absolute"),
      delta: fc.constantFrom(undefined, 1e-6, 0.1, 3),
      ridge: fc.constantFrom(0, 1e-3, 2, 1e8),
    });
    fc.assert(
      fc.property(gridPoints, costings, (points, costing) => {
        const { theta, cost, delta } = solver.fit({ ...points, ...costing });
        // The cost's creases are the lines that pivot about a point, so those are the ways that could lead down.
        const ways = [[1, 0], ...points.x.map((x) => [-x, 1])];
        for (const [across, up] of ways) {
          for (const size of [1e-5, -1e-5, 1e-2, -1e-2]) {
            const moved = lineCost(points, [theta[0] + size * across, theta[1] + size * up], {
              ...costing,
              delta,
            });
            expect(moved).toBeGreaterThanOrEqual(cost * (1 - 1e-11));
          }
        }
      }),
      quick,
    );
  });

  it("match the best absolute-loss curve through any of very skewed points", () => {
    const through = (x: number[], y: number[], rows: number[]) => (at: number) =>
      sum(rows, (i) =>
        rows.reduce((term, j) => (j === i ? term : (term * (at - x[j])) / (x[i] - x[j])), y[i]),
      );
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 9, maxLength: 9 }), (y) => {
        const x = y.map((_, row) => 1.8 ** row);
        const all = range(9);
        const costs = cross(all, all)
          .filter(([a, b]) => a < b)
          .map((leftOut) => {
            const curve = through(
              x,
              y,
              all.filter((row) => !leftOut.includes(row)),
            );
            return sum(leftOut, (row) => Math.abs(curve(x[row]) - y[row])) / 9;
          });
        expectClose(solver.fit({ x, y, degree: 6, loss: "absolute" }).cost, Math.min(...costs), 1e-8, 1e-8);
      }),
      quick,
    );
  });

  it("pass the absolute-loss plane through as many points as it has terms", () => {
    const { x, y } = noisyPlane(3001, 8);
    const residuals = solver
      .fit({ x, y, loss: "absolute" })
      .predict(x)
      .map((value, i) => value - y[i]);
    expect(residuals.filter((r) => Math.abs(r) < 1e-10)).toHaveLength(9);
    expect(
      Math.abs(residuals.filter((r) => r > 1e-10).length - residuals.filter((r) => r < -1e-10).length),
    ).toBeLessThanOrEqual(9);
  });

  it.each([
    [31, 1e-9],
    [70_000, 1e-3],
  ])("take Huber's δ from %i residuals of the absolute loss, and balance their pull", (count, error) => {
    const points = noisyLine(count);
    const sizes = lineResiduals(points, solver.fit({ ...points, loss: "absolute" }).theta).map(Math.abs);
    // The line passes through two of the points.
    const others = sizes.toSorted((a, b) => a - b).slice(2);
    const best = solver.fit({ ...points, loss: "huber" });
    const delta = best.delta;
    expectClose(delta, (1.345 * others[(others.length - 1) >> 1]) / 0.6745, error);
    const pulls = lineResiduals(points, best.theta).map((r) => Math.max(-delta, Math.min(delta, r)));
    expectClose([mean(pulls), mean(pulls.map((pull, i) => pull * points.x[i]))], [0, 0], 0, 1e-11);
  });

  it("keep δ above 0 on a perfect line", () => {
    const best = solver.fit({ x: [1, 2, 3], y: [2, 4, 6], loss: "huber" });
    expect(best.theta).toEqual([0, 2]);
    expect(best.delta).toBeGreaterThan(0);
  });
});

describe.each(LOSSES)("the %s optimum", (loss) => {
  const points = noisyLine(41);
  const best = solver.fit({ ...points, loss });

  it("does not depend on the order of the rows", () => {
    expectClose(
      solver.fit({ x: points.x.toReversed(), y: points.y.toReversed(), loss }).theta,
      best.theta,
      1e-11,
    );
  });

  it("follows a change of units, or is refused, from 1e-300 to 1e300", () => {
    for (let xPower = -300; xPower <= 300; xPower += 50) {
      for (let yPower = -300; yPower <= 300; yPower += 60) {
        const [xUnit, yUnit] = [10 ** xPower, 10 ** yPower];
        const scaled = { x: points.x.map((x) => x * xUnit), y: points.y.map((y) => y * yUnit), loss };
        try {
          const expected = [best.theta[0] * yUnit, (best.theta[1] * yUnit) / xUnit];
          expectClose(solver.fit(scaled).theta, expected, 1e-10);
          const { theta, verdict } = solver.descend(scaled).finish();
          expect(verdict).toBe("converged");
          expectClose(theta, expected, 1e-3);
        } catch (error) {
          expect(error).toMatchObject({ code: "out-of-range" });
          expect(Math.abs(yPower) > 120 || Math.abs(xPower) + Math.abs(yPower) > 280).toBe(true);
        }
      }
    }
  });

  it("ignores held-out rows, and scores them apart", () => {
    const pick = (wanted: (i: number) => boolean): Points => ({
      x: points.x.filter((_, i) => wanted(i)),
      y: points.y.filter((_, i) => wanted(i)),
    });
    const heldOut = [0, 3, 40];
    const split = solver.fit({ ...points, loss, heldOut, ridge: 0.1 });
    expect(split.theta).toEqual(solver.fit({ ...pick((i) => !heldOut.includes(i)), loss, ridge: 0.1 }).theta);
    expectClose(
      split.heldOutCost,
      lineCost(
        pick((i) => heldOut.includes(i)),
        split.theta,
        { loss, delta: split.delta },
      ),
      1e-12,
    );
  });
});

it("predicts one x, many, and gaps", () => {
  const { theta, predict } = solver.fit(houses);
  expectClose(predict(500), theta[0] + 500 * theta[1], 1e-14);
  expect(predict([500, null])).toEqual([predict(500), Number.NaN]);
});

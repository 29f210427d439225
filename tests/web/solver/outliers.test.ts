import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { expectClose, lineResiduals, noisyLine, rms, sd, solver } from "./support.ts";

const x = [1, 2, 3, 4, 5, 6, 7];

it.each([
  ["huber", [2.1, 3.9, 600, 7.8, 10.3, 12.1, 14], [0.1, 2], 0.02],
  ["huber", [2, 4, 999999999, 8, 10, 12, 14], [0, 2], 0.07],
  ["absolute", [2, 4, 999999999, 8, 10, 12, 14], [0, 2], 1e-4],
  ["absolute", [5, 5, 999999999, 5, 5, 5, 5], [5, 0], 1e-4],
])("the %s loss fits %j by its ordinary points", (loss, y, theta, error) => {
  const outcome = solver.descend({ x, y, loss }).finish();
  expect(outcome.verdict).toBe("converged");
  expectClose(outcome.theta, theta, 0, error);
  expectClose(solver.fit({ x, y, loss }).theta, theta, 0, error);
});

describe.each(["huber", "absolute"])("under the %s loss", (loss) => {
  it("an outlier pulls no harder for being farther, in the fit or in a run", () => {
    const cases = fc.record({
      count: fc.constantFrom(9, 21, 101, 5001),
      seed: fc.integer({ min: 1, max: 1000 }),
      far: fc.constantFrom(1e6, 999999999, 1e15, 9.9e37),
    });
    const property = fc.property(cases, ({ count, seed, far }) => {
      const points = noisyLine(count, seed);
      const withOutlier = (value) => ({ x: points.x, y: points.y.with(3, value), loss });
      const { theta } = solver.fit(withOutlier(1000));
      expectClose(solver.fit(withOutlier(far)).theta, theta, 0, count > 4096 ? 1e-4 : 1e-7);
      const outcome = solver.descend(withOutlier(far)).finish();
      expect(outcome.verdict).toBe("converged");
      expectClose(outcome.theta, theta, 0, 0.01);
    });
    fc.assert(property, { seed: 11, numRuns: 30 });
  });

  it("a run that has converged predicts as the exact answer does", () => {
    let converged = 0;
    const property = fc.property(
      fc.nat(1000),
      fc.nat(400),
      fc.constantFrom(31, 3001),
      (seed, maxSteps, count) => {
        const points = noisyLine(count, seed);
        const { theta, verdict } = solver.descend({ ...points, loss, maxSteps }).finish();
        if (verdict !== "converged") return;
        converged++;
        const exact = lineResiduals(points, solver.fit({ ...points, loss }).theta);
        const distance = rms(lineResiduals(points, theta).map((residual, row) => residual - exact[row]));
        expect(distance).toBeLessThanOrEqual(1e-3 * sd(points.y));
      },
    );
    fc.assert(property, { seed: 12, numRuns: 100 });
    expect(converged).toBeGreaterThan(20);
  });
});

/** release-1-runs.json holds where these runs ended in the release that wrote format 1. It is never regenerated. */
import { expect, it } from "vitest";
import runs from "./release-1-runs.json";
import { expectClose, houses, noisyLine, noisyPlane, solver } from "./support.ts";

const DATA = { houses, line: noisyLine(40), plane: noisyPlane(30, 3) };

it.each(runs)(
  "a run of $options.method on the $options.loss loss ends as it did, %#",
  ({ data, options, steps, theta }) => {
    const outcome = solver.descend({ ...DATA[data], ...options }).finish();
    expect(outcome.steps).toBe(steps);
    expectClose(outcome.theta, theta, 1e-11);
  },
);

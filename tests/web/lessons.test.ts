import { describe, expect, it } from "vitest";
import { LESSON_IDS, LESSONS, lessonScene } from "../../web/lessons/index.ts";
import { LOCALES } from "../../web/locales/index.ts";
import { withEveryRun } from "../../web/scene/edits.ts";
import { descentOptions, modelOptions } from "../../web/scene/solver-options.ts";
import { loadEngine } from "../../web/solver/engine.ts";
import { finish } from "../../web/solver/job.ts";

const engine = await loadEngine();

function solve(id, values = {}) {
  const scene = withEveryRun(lessonScene(id), values);
  const problem = finish(engine.prepare(modelOptions(scene.data, scene.model)));
  const runs = scene.runs.map((run) => {
    const descent = finish(problem.descend(descentOptions(run)));
    finish(descent.advance(Infinity));
    const at = (step) => finish(descent.seek(step));
    const { steps, verdict, insight } = descent;
    return { steps, verdict, insight, at, end: at(steps), trace: descent.trace() };
  });
  return { best: problem.best, runs, run: runs[0] };
}

/** A figure that the solver gave must be the one in the answer, in every language. */
function says(id, figure) {
  for (const { lessons } of Object.values(LOCALES)) expect(lessons[id].answer).toContain(figure);
}

const CLAIMS = {
  "one-weight"(id) {
    const { run } = solve(id);
    const strides = Array.from(
      { length: run.steps },
      (_, step) => run.at(step + 1).position.raw[0] - run.at(step).position.raw[0],
    );
    expect(strides).toEqual(strides.toSorted((a, b) => b - a));
    says(id, `${run.steps} `);
    says(id, run.end.position.raw[0].toFixed(2));
  },

  "slope-intercept"(id) {
    const { run } = solve(id);
    expect(run.steps).toBeGreaterThan(2000);
    // The first step and a late one are at right angles, and by step 10 most of that turn is made.
    const heading = (step) => {
      const [from, to] = [run.at(step), run.at(step + 1)].map(({ position }) => position.raw);
      return Math.atan2(to[1] - from[1], to[0] - from[0]);
    };
    expect(Math.abs(Math.cos(heading(0) - heading(100)))).toBeLessThan(0.1);
    expect(Math.cos(heading(10) - heading(100))).toBeGreaterThan(0.3);
    says(id, `b = ${run.end.position.raw[0].toFixed(2)}`);
    says(id, `w = ${run.end.position.raw[1].toFixed(1)}`);
  },

  "houses-batch"(id) {
    const { run, best } = solve(id);
    expect(run.verdict).toBe("stopped-early");
    says(id, run.steps.toLocaleString("en"));
    for (const [language, area] of Object.entries({ en: "area", zh: "面积" })) {
      for (const { raw } of [run.end.position, best.position])
        expect(LOCALES[language].lessons[id].answer).toContain(
          `${raw[0].toFixed(2)} + ${raw[1].toFixed(2)}·${area}`,
        );
    }
  },

  "houses-stochastic"(id) {
    const [{ run }, batch] = [solve(id), solve("houses-batch").run];
    expect(run.verdict).toBe("stopped-early");
    expect(run.end.cost).toBeGreaterThan(batch.end.cost);
    says(id, (Math.round(run.steps / 1000) * 1000).toLocaleString("en"));
    says(id, run.end.position.raw[1].toFixed(0));
  },

  scaling(id) {
    const [raw, scaled] = solve(id).runs;
    expect(raw).toMatchObject({ verdict: "out-of-steps", steps: 1e6 });
    expect(lessonScene(id).runs[0].rate / raw.insight.largestStableRate).toBeCloseTo(0.97, 1);
    expect(scaled.verdict).toBe("converged");
    expect(scaled.steps).toBeLessThan(60);
    expect(scaled.insight.conditionNumber).toBeCloseTo(1, 9);
    says(id, Math.round(raw.insight.conditionNumber).toLocaleString("en"));
  },

  "learning-rate"(id) {
    const { runs } = solve(id);
    expect(runs.map(({ verdict }) => verdict)).toEqual(["out-of-steps", "converged", "diverged"]);
    expect(runs[1].steps).toBeLessThan(30);
    expect(runs[2].insight.largestStableRate).toBeCloseTo(2, 9);
  },

  "batch-size"(id) {
    const { runs, best } = solve(id);
    expect(runs.map(({ verdict }) => verdict)).toEqual(["hovering", "hovering", "converged"]);
    const roaming = ({ trace }) => trace.excess.slice(-50).reduce((sum, excess) => sum + excess);
    expect(roaming(runs[0])).toBeGreaterThan(3 * roaming(runs[1]));
    const [one, eight, all] = [64, 8, 1].map((steps, run) => runs[run].at(steps).cost - best.cost);
    expect(Math.max(one, eight)).toBeLessThan(all / 3);
  },

  momentum(id) {
    const { runs } = solve(id);
    const [plain, momentum, adam] = runs;
    expect(runs.map(({ verdict }) => verdict)).toEqual(["converged", "converged", "converged"]);
    const climbs = ({ trace }) =>
      trace.excess.filter((excess, step) => excess > 1.1 * trace.excess[step - 1]).length;
    expect(climbs(plain)).toBe(0);
    expect(climbs(momentum)).toBeGreaterThan(5);
    expect(momentum.steps).toBeLessThan(plain.steps / 10);
    expect(adam.steps).toBeLessThan(plain.steps);
  },

  outlier(id) {
    for (const loss of ["squared", "huber", "absolute"]) {
      const { run } = solve(id, { loss });
      expect(run.verdict).toBe("converged");
      says(id, run.end.position.raw[1].toFixed(2));
    }
  },

  overfitting(id) {
    const { run } = solve(id);
    expect(run.verdict).toBe("converged");
    expect(run.end.cost).toBeLessThan(1e-9);
    expect(Math.min(...run.trace.heldOutCost)).toBeLessThan(1);
    says(id, run.end.heldOutCost.toFixed(0));
    const [ridge, parabola] = [{ ridge: 0.1 }, { degree: 2 }].map(
      (values) => solve(id, values).run.end.heldOutCost,
    );
    says(id, ridge.toFixed(2));
    expect(parabola).toBeLessThan(ridge);
  },

  features(id) {
    const { run } = solve(id);
    expect(run.verdict).toBe("converged");
    expect(run.insight.conditionNumber).toBeGreaterThan(20);
  },
};

describe.each(LESSON_IDS)("the lesson %s", (id) => {
  it("does what its text claims", () => CLAIMS[id](id));

  it("offers only changes that the solver accepts", () => {
    for (const values of [{}, ...(LESSONS[id].tries ?? [])])
      expect(solve(id, values).run.verdict).not.toBe("running");
  });
});

/** The fit chart for one feature: the exact fit, and each run's curve with its residuals and its ghosts. */
import { bisectLeft, bisectRight, range } from "d3-array";
import type { Position, State } from "../../solver/types.ts";
import { formatCount } from "../numbers.ts";
import { runColour } from "../palette.ts";
import { type Dataset, dots, line } from "../plot/datasets.ts";
import { clamp, evenly } from "../plot/interval.ts";
import type { Label } from "../plot/labels.ts";
import { exactStroke, runners, runStroke } from "../plot/marks.ts";
import { memo } from "../plot/memo.ts";
import type { Parts } from "../plot/picture.ts";
import { type Point, pointsAlong, pointsOf, type Viewport } from "../plot/viewport.ts";
import type { CurrentStep, Result, Snapshot } from "../snapshot.ts";
import { positionAt, shownRun } from "../timeline.ts";
import { type BestFit, shownFit } from "./best-fit.ts";
import { dotRadius, FEW } from "./cloud.ts";
import { residuals } from "./residuals.ts";

/** The steps that leave a ghost: each of the first, where the line moves most, and then ever fewer. */
const GHOST_STEPS = [...range(8), ...range(3.5, 24, 1.25).map((power) => Math.round(2 ** power))];

const LANDMARKS = 37;

/** Evenly spaced points of a curve or of a straight line's two ends, for labels to stand by or keep off. */
function landmarks(curve: Point[]): Point[] {
  if (curve.length !== 2) return curve.filter((_, index) => index % 3 === 0);
  return pointsAlong(curve[0], curve[1], LANDMARKS);
}

export class Curves {
  readonly #viewport: Viewport;
  readonly #snapshot: Snapshot;
  readonly #exact: Point[];
  /** What labels keep off. */
  readonly #marks: Point[];
  readonly #ghosts = memo<Dataset>();
  readonly #current = memo<Point[][]>();
  readonly #exactName: Label;
  readonly exactFit: Parts;

  constructor(viewport: Viewport, snapshot: Snapshot) {
    const { text, estimate, scene } = snapshot;
    const { x, y } = scene.data;
    const fit = shownFit(snapshot);
    this.#viewport = viewport;
    this.#snapshot = snapshot;
    const curve = fit ? this.#curve(fit, fit.position) : [];
    this.#exact = landmarks(curve);
    this.#marks = [...(y.length <= 2 * FEW ? pointsOf(x[0], y) : []), ...this.#exact];
    this.exactFit = fit && line(viewport, "exact fit", exactStroke(viewport), curve);
    this.#exactName = {
      text: estimate ? text.sampleFit : text.exactFit,
      colour: viewport.palette.ink,
      at: this.#exact.filter((_, index) => index % 2 === 1).reverse(),
      gap: 10,
      avoid: [...this.#marks, ...this.#swept()],
    };
  }

  /** The earlier lines of a lone run. They change seldom, so they belong under all that moves. A drag has no time for them. */
  ghosts({ states }: CurrentStep): Parts {
    const { result, palette, inGesture } = this.#snapshot;
    if (!result || states.length > 1 || inGesture) return null;
    const count = bisectLeft(GHOST_STEPS, states[0].step);
    return this.#ghosts([count], () => {
      const { trace } = result.runs[0];
      const curves = GHOST_STEPS.slice(0, count).map((step) =>
        this.#curve(result, positionAt(trace, bisectRight(trace.steps, step) - 1)),
      );
      return line(
        this.#viewport,
        "ghosts",
        { colour: runColour(palette, 0), width: 1, alpha: 0.24 },
        ...curves,
      );
    });
  }

  moving({ states, worked }: CurrentStep): Parts {
    const [viewport, { result, scene, palette }] = [this.#viewport, this.#snapshot];
    if (!result) return null;
    const chosen = shownRun(this.#snapshot);
    const colour = runColour(palette, chosen);
    const { x, y } = scene.data;
    const batch = worked && worked.rowCount < result.best.rowsUsed ? worked.rows : [];
    return [
      residuals(viewport, scene, result.predict, states[chosen].position, colour),
      states.map((_, run) =>
        line(
          viewport,
          `run ${run}`,
          runStroke(viewport, run, (states.length > 1 ? 3 : 4) * viewport.fineness),
          this.#runCurves(result, states)[run],
        ),
      ),
      dots(
        viewport,
        "batch",
        { radius: dotRadius(y.length) + 3, stroke: colour, width: 3 },
        batch.map(({ row }) => [x[0][row], y[row]]),
      ),
    ];
  }

  /** They go over all else. */
  labels(current: CurrentStep | null): Parts {
    return [this.#exactName, current && this.#runNames(current)];
  }

  /** In a race each curve bears its number, and otherwise its step. One that is off the chart says which way. */
  #runNames({ states }: CurrentStep): Parts {
    const [viewport, { result, text, palette }] = [this.#viewport, this.#snapshot];
    if (!result) return null;
    const chosen = shownRun(this.#snapshot);
    const colour = runColour(palette, chosen);
    const curves = this.#runCurves(result, states).map(landmarks);
    const seen = curves.map((curve) => curve.filter((point) => viewport.shows(point)));
    const [x, y] = curves[chosen][curves[chosen].length >> 1];
    const { area } = viewport;
    const offChart = curves[chosen].every(([, height]) => height < area.y[0])
      ? `↓ ${text.lineBelow}`
      : curves[chosen].every(([, height]) => height > area.y[1]) && `↑ ${text.lineAbove}`;
    return [
      (offChart && { text: offChart, colour, at: [[x, clamp(y, area.y)]], gap: 0 }) || null,
      states.length > 1
        ? runners(
            viewport,
            seen.map((curve, run) => curve[Math.min(1 + 5 * run, curve.length - 1)]),
            chosen,
          )
        : {
            text: text.atStep(formatCount(states[0].step)),
            colour,
            at: seen[0].filter((_, index) => index % 4 === 1).slice(0, 3),
            gap: 14,
            bare: true,
            avoid: [...seen[0], ...this.#marks],
          },
    ];
  }

  /** Where the run's line will pass, so that the exact fit's label is not taken for its. */
  #swept(): Point[] {
    const { result } = this.#snapshot;
    if (!result) return [];
    const { trace } = result.runs[shownRun(this.#snapshot)];
    return [1, 6].flatMap((step) =>
      landmarks(this.#curve(result, positionAt(trace, Math.min(step, trace.steps.length - 1)))),
    );
  }

  #runCurves(result: Result, states: readonly State[]): Point[][] {
    return this.#current([states], () => states.map(({ position }) => this.#curve(result, position)));
  }

  #curve({ predict, scene }: Omit<BestFit, "position">, position: Position): Point[] {
    const x = evenly(this.#viewport.area.x, scene.model.degree > 1 ? 3 * LANDMARKS - 2 : 2);
    return pointsOf(x, predict(position, [x]));
  }
}

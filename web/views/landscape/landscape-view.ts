import { html, type TemplateResult } from "lit";
import { shownPair, withStart } from "../../scene/edits.ts";
import { parameterCount } from "../../scene/scene.ts";
import { WORDS } from "../../solver/catalog.ts";
import type { Job } from "../../solver/job.ts";
import type { Space } from "../../solver/types.ts";
import { select } from "../controls/inputs.ts";
import { formatParameters, parameterNames, termNames } from "../notation.ts";
import type { Size } from "../plot/axes-canvas.ts";
import { numberAxis } from "../plot/axis.ts";
import { ChartView } from "../plot/chart-view.ts";
import { type Area, extent, padded } from "../plot/interval.ts";
import { distance, type Pen, type Pixel } from "../plot/pen.ts";
import type { Picture } from "../plot/plot.ts";
import { arrowOf, type Grip } from "../plot/pointer.ts";
import type { Queries } from "../queries.ts";
import type { CurrentStep, Result } from "../snapshot.ts";
import { whyNoResult } from "../status/verdict-text.ts";
import { frameLandscape, frameProfile, shownSpace } from "./framing.ts";
import { pairPicker } from "./pair-picker.ts";
import { type CostMap, contourMap, drawPaths, profileMap, startOf } from "./pictures.ts";

/** A sample every two or three pixels. An odd count puts one on the optimum. */
const PROFILE_SAMPLES = 161;
/** An arrow key moves the start by about the radius of its ring. */
const NUDGE_PIXELS = 8;

interface ComputedMap {
  /** The space and parameters that it is of. The last map stays on show during a wait only if these are the same. */
  readonly subject: string;
  readonly map: CostMap;
  /** For one parameter. */
  readonly highestCost?: number;
}

function* computeMap(
  queries: Queries,
  result: Result,
  space: Space,
  parameters: number[],
  area: Area,
): Job<ComputedMap | null> {
  const subject = subjectOf(space, parameters);
  if (parameters.length === 2) {
    const contours = yield* queries.contours(result, space, [parameters[0], parameters[1]], [area.x, area.y]);
    return contours && { subject, map: contourMap(space, parameters, contours) };
  }
  const costs = yield* queries.profile(result, space, 0, area.x, PROFILE_SAMPLES);
  return (
    costs && { subject, map: profileMap(space, { range: area.x, costs }), highestCost: extent(costs)?.[1] }
  );
}

const subjectOf = (space: Space, parameters: number[]): string => [space, ...parameters].join();

export class LandscapeView extends ChartView {
  #shown: { subject: string; area: Area; map: CostMap } | null = null;

  get #parameters(): number[] {
    return parameterCount(this.snapshot.scene) > 1 ? [...shownPair(this.snapshot.scene)] : [0];
  }

  protected override picture(size: Size): Picture | null {
    const { snapshot, chosen } = this;
    const { scene, result, inGesture, text, queries } = snapshot;
    const task = this.task<ComputedMap>("map");
    if (!result) {
      task.clear();
      this.#shown = null;
      return null;
    }
    const space = shownSpace(scene);
    const parameters = this.#parameters;
    const subject = subjectOf(space, parameters);
    const single = parameters.length === 1;

    const held = inGesture && this.#shown?.subject === subject ? this.#shown.area : null;
    let area: Area =
      held ??
      (single
        ? { x: frameProfile(result, space), y: [0, 1] }
        : frameLandscape(result, space, shownPair(scene), size));
    const key = [result.problemId, subject, ...area.x, ...(single ? [] : area.y)];
    task.start(key, () => computeMap(queries, result, space, parameters, area), { finishFirst: true });
    const computed = task.value?.subject === subject ? task.value : null;
    if (single && !computed) return null;
    if (single && !held) area = { x: area.x, y: padded([0, computed?.highestCost ?? 0], 0.07) };
    const map = computed?.map ?? contourMap(space, parameters, []);
    this.#shown = { subject, area, map };

    const [names, terms] = [parameterNames(result.best, scene, space), termNames(scene, text)];
    // A whitened term is a mix of all those before it, so it has no name of its own.
    const title = (index: number): string =>
      space === "whitened"
        ? names[index]
        : `${names[index]} (${terms[index] ? text.weightOf(terms[index]) : text.fields.intercept})`;
    let drawMoving: ((pen: Pen, current: CurrentStep) => void) | undefined;
    return {
      axes: {
        x: numberAxis(title(parameters[0]), area.x),
        y: numberAxis(single ? text.costJ : title(parameters[1]), area.y),
      },
      layers: [
        { key: [map], paint: map.draw },
        {
          paint: (pen) => {
            drawMoving = drawPaths(pen, snapshot, result, map, chosen);
          },
        },
      ],
      moving: (pen) => this.current && drawMoving?.(pen, this.current),
    };
  }

  #startPixel(pen: Pen): Pixel | null {
    const trace = this.run?.trace;
    return trace && this.#shown ? this.#shown.map.place(pen, startOf(trace), trace.cost[0]) : null;
  }

  #moveStart(pen: Pen, to: Pixel): void {
    const { scene, result, actions, queries } = this.snapshot;
    if (!result || !this.run) return;
    const space = shownSpace(scene);
    const start = startOf(this.run.trace)[space];
    const values = pen.snapped(to);
    this.#parameters.forEach((parameter, axis) => {
      start[parameter] = values[axis];
    });
    const raw = space === "raw" ? start : queries.locate(result, space, start)?.raw;
    if (raw) actions.edit((current) => withStart(current, raw), { gesture: true, replay: true });
  }

  /** The start can be dragged, or sent to wherever is tapped. */
  protected override grab(pen: Pen, at: Pixel, reach: number): Grip | null {
    const start = this.#startPixel(pen);
    if (!start) return null;
    const drag = (to: Pixel): void => this.#moveStart(pen, to);
    const release = this.snapshot.actions.endGesture;
    if (distance(at, start) <= reach + 4) return { cursor: "grab", drag, release };
    return {
      tap(): void {
        drag(at);
        release();
      },
    };
  }

  protected override press(pen: Pen, event: KeyboardEvent): boolean {
    const [start, arrow] = [this.#startPixel(pen), arrowOf(event)];
    if (start && arrow)
      this.#moveStart(pen, [start[0] + NUDGE_PIXELS * arrow[0], start[1] - NUDGE_PIXELS * arrow[1]]);
    return arrow !== null;
  }

  override render(): TemplateResult {
    const { scene, result, text, actions } = this.snapshot;
    const space = shownSpace(scene);
    const whitens = space === "whitened" || scene.runs.some(({ scaling }) => scaling === "whiten");
    const spaces = WORDS.space
      .filter((each) => each !== "whitened" || whitens)
      .map((each) => [each, text.words.space[each]] as const);
    const alternative =
      result && this.run
        ? text.landscapeAlternative(
            formatParameters(parameterNames(result.best, scene, space), startOf(this.run.trace)[space]),
            formatParameters(parameterNames(result.best, scene, space), result.best.position[space]),
          )
        : whyNoResult(this.snapshot);
    return html`${this.heading(
      text.panels.landscape,
      select(text.fields.space, spaces, space, (picked) => actions.setField("space", picked)),
    )}
    ${this.chart({ alternative, keys: text.landscapeKeys })} ${pairPicker(this.snapshot)}`;
  }
}

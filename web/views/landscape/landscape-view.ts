import { html, type TemplateResult } from "lit";
import { shownPair, withStart } from "../../scene/edits.ts";
import { parameterCount } from "../../scene/scene.ts";
import type { Job } from "../../solver/job.ts";
import type { Space } from "../../solver/types.ts";
import { select } from "../controls/inputs.ts";

import type { Moment, Result } from "../lab.ts";
import { formatParameters, parameterNames, termNames } from "../notation.ts";
import type { Size } from "../plot/axes-canvas.ts";
import { numberAxis } from "../plot/axis.ts";
import { ChartView } from "../plot/chart-view.ts";
import { type Area, extent, padded } from "../plot/interval.ts";
import { distance, type Pen, type Pixel } from "../plot/pen.ts";
import type { Picture } from "../plot/plot.ts";
import { arrowOf, type Grip } from "../plot/pointer.ts";
import { frameLandscape, frameProfile, shownSpace } from "./framing.ts";
import { pairPicker } from "./pair-picker.ts";
import { contourGround, drawPaths, type Ground, profileGround, startOf } from "./pictures.ts";

const PROFILE_SAMPLES = 161;
const NUDGE_PIXELS = 8;

/** A ground, with what it is the ground of: one that is still being worked out must not stand in for another. */
interface Survey {
  readonly subject: string;
  readonly ground: Ground;
  /** For one parameter. */
  readonly highestCost?: number;
}

function* survey(
  { problem }: Result,
  subject: string,
  space: Space,
  parameters: number[],
  area: Area,
): Job<Survey> {
  if (parameters.length === 2) {
    const contours = yield* problem.contours(space, [parameters[0], parameters[1]], [area.x, area.y]);
    return { subject, ground: contourGround(space, parameters, contours) };
  }
  const costs = yield* problem.profile(space, 0, area.x, PROFILE_SAMPLES);
  return { subject, ground: profileGround(space, { range: area.x, costs }), highestCost: extent(costs)?.[1] };
}

export class LandscapeView extends ChartView {
  #shown: { subject: string; area: Area; ground: Ground } | null = null;

  get #parameters(): number[] {
    return parameterCount(this.lab.scene) > 1 ? [...shownPair(this.lab.scene)] : [0];
  }

  protected override picture(size: Size): Picture | null {
    const { lab, chosen } = this;
    const { scene, result, inGesture, text } = lab;
    const task = this.task<Survey>("survey");
    if (!result) {
      task.clear();
      this.#shown = null;
      return null;
    }
    const space = shownSpace(scene);
    const parameters = this.#parameters;
    const subject = [space, ...parameters].join();
    const single = parameters.length === 1;

    const held = inGesture && this.#shown?.subject === subject ? this.#shown.area : null;
    let area: Area =
      held ??
      (single
        ? { x: frameProfile(result, space), y: [0, 1] }
        : frameLandscape(result, space, shownPair(scene), size));
    const key = [result.problem, subject, ...area.x, ...(single ? [] : area.y)];
    task.want(key, () => survey(result, subject, space, parameters, area), true);
    const surveyed = task.value?.subject === subject ? task.value : null;
    if (single && !surveyed) return null;
    if (single && !held) area = { x: area.x, y: padded([0, surveyed?.highestCost ?? 0], 0.07) };
    const ground = surveyed?.ground ?? contourGround(space, parameters, []);
    this.#shown = { subject, area, ground };

    const [names, terms] = [parameterNames(scene, space), termNames(scene)];
    const title = (index: number): string =>
      `${names[index]} (${terms[index] ? text.weightOf(terms[index]) : text.fields.intercept})`;
    let drawMoving: ((pen: Pen, moment: Moment) => void) | undefined;
    return {
      axes: {
        x: numberAxis(title(parameters[0]), area.x),
        y: numberAxis(single ? text.costJ : title(parameters[1]), area.y),
      },
      layers: [
        { key: [ground], paint: ground.draw },
        {
          paint: (pen) => {
            drawMoving = drawPaths(pen, lab, result, ground, chosen);
          },
        },
      ],
      moving: (pen) => this.moment && drawMoving?.(pen, this.moment),
    };
  }

  #startPixel(pen: Pen): Pixel | null {
    const trace = this.run?.trace;
    return trace && this.#shown ? this.#shown.ground.place(pen, startOf(trace), trace.cost[0]) : null;
  }

  #moveStart(pen: Pen, to: Pixel): void {
    const { scene, result, actions } = this.lab;
    if (!result || !this.run) return;
    const space = shownSpace(scene);
    const start = startOf(this.run.trace)[space];
    const values = pen.snapped(to);
    this.#parameters.forEach((parameter, axis) => {
      start[parameter] = values[axis];
    });
    const raw = space === "raw" ? start : result.problem.locate(space, start).raw;
    actions.edit((current) => withStart(current, raw), { gesture: true, replay: true });
  }

  /** The start can be dragged, or sent to wherever is tapped. */
  protected override grab(pen: Pen, at: Pixel, reach: number): Grip | null {
    const start = this.#startPixel(pen);
    if (!start) return null;
    const drag = (to: Pixel): void => this.#moveStart(pen, to);
    const drop = this.lab.actions.endGesture;
    if (distance(at, start) <= reach + 4) return { cursor: "grab", drag, drop };
    return {
      tap(): void {
        drag(at);
        drop();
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
    const { scene, result, text, actions } = this.lab;
    const space = shownSpace(scene);
    const spaces = (["raw", "scaled"] as const).map((each) => [each, text.words.space[each]] as const);
    const alternative =
      result && this.run
        ? text.landscapeAlternative(
            formatParameters(scene, space, startOf(this.run.trace)[space]),
            formatParameters(scene, space, result.problem.best.position[space]),
          )
        : text.noPoints;
    return html`${this.heading(
      text.panels.landscape,
      select(text.fields.space, spaces, space, (picked) => actions.setField("space", picked)),
    )}
    ${this.chart({ alternative, keys: text.landscapeKeys })} ${pairPicker(this.lab)}`;
  }
}

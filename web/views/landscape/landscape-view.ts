import { html, nothing, type TemplateResult } from "lit";
import { shownPair, withStart } from "../../scene/edits.ts";
import { parameterCount, shownSpace } from "../../scene/scene.ts";
import { WORDS } from "../../solver/catalog.ts";
import type { Job } from "../../solver/job.ts";
import type { Position } from "../../solver/types.ts";
import { field } from "../controls/field.ts";
import { labelled, select } from "../controls/inputs.ts";
import { formatParameters, parameterNames, parameterTitles } from "../notation.ts";
import { formatCost, formatShort } from "../numbers.ts";
import { numberAxis } from "../plot/axis.ts";
import { type Area, contains, middle, padded } from "../plot/interval.ts";
import { memo } from "../plot/memo.ts";
import type { Parts, Picture, Size, Tip } from "../plot/picture.ts";
import { arrowOf, type Grip } from "../plot/pointer.ts";
import { type Pixel, type Point, pixelsApart, type Viewport } from "../plot/viewport.ts";
import { areaOf, ZoomableView } from "../plot/zoomable-view.ts";
import type { Result } from "../snapshot.ts";
import { whyNoResult } from "../status/verdict-text.ts";
import { positionAt } from "../timeline.ts";
import type { Content } from "../view.ts";
import { type Bands, mapBands, profileBands } from "./bands.ts";
import { frameLandscape, frameProfile } from "./framing.ts";
import { contourValues, ground, keyOf } from "./ground.ts";
import { pairPicker } from "./pair-picker.ts";
import { type Plane, placeOn, Runs } from "./runs.ts";

/** An arrow key moves the start by about the radius of its ring. */
const NUDGE_PIXELS = 8;

/** `subject` names the plane. The last bands stay on show during a wait only if that is the same. */
interface OfPlane<T> {
  readonly subject: string;
  readonly value: T;
}

function* ofPlane<T>(subject: string, job: Job<T | null>): Job<OfPlane<T> | null> {
  const value = yield* job;
  return value && { subject, value };
}

export class LandscapeView extends ZoomableView {
  protected override readonly zoomField = "landscapeZoom";
  readonly #ground = memo<Parts>();
  #shown: OfPlane<Area> | null = null;

  get #plane(): Plane {
    const { scene } = this.snapshot;
    return { space: shownSpace(scene), parameters: parameterCount(scene) > 1 ? shownPair(scene) : [0] };
  }

  /** For one parameter, only the horizontal range, until the curve is known. */
  #frame(result: Result, { space, parameters }: Plane, size: Size): Area {
    if (parameters.length === 1) return { x: frameProfile(result, space), y: [0, 1] };
    const steepness = this.snapshot.queries.steepness(result, space) ?? [];
    return frameLandscape(
      result,
      space,
      parameters,
      parameters.map((parameter) => steepness[parameter]),
      size,
    );
  }

  protected override picture(size: Size): Picture | null {
    const { snapshot } = this;
    const { scene, result, inGesture, text, queries } = snapshot;
    const task = this.task<OfPlane<Bands>>("bands");
    if (!result) {
      task.clear();
      this.#shown = null;
      return null;
    }
    const plane = this.#plane;
    const { space, parameters } = plane;
    const subject = [space, ...parameters].join();
    const single = parameters.length === 1;

    const { landscapeZoom: zoom } = scene.view;
    const fixed = zoom
      ? areaOf(zoom)
      : inGesture && this.#shown?.subject === subject
        ? this.#shown.value
        : null;
    const wanted = fixed ?? this.#frame(result, plane, size);
    const job = (): Job<Bands | null> =>
      single
        ? profileBands(queries, result, space, wanted.x)
        : mapBands(queries, result, space, shownPair(scene), wanted);
    const key = [result.problemId, subject, ...wanted.x, ...(single ? [] : wanted.y)];
    task.start(key, () => ofPlane(subject, job()), { finishFirst: true });
    const bands = task.value?.subject === subject ? task.value.value : null;
    if (single && !bands) return null;
    const area = single && bands && !fixed ? { x: wanted.x, y: padded([0, bands.costs[1]], 0.07) } : wanted;
    this.#shown = { subject, value: area };

    const titles = parameterTitles(result.best, scene, text, space);
    const legend = bands && keyOf(bands, text, size, titles[parameters[1]] ?? "");
    return {
      x: numberAxis(text.remarked(titles[parameters[0]], text.spaceRemarks[space]), area.x),
      y: single
        ? numberAxis(text.costJ, area.y, true)
        : { ...numberAxis(titles[parameters[1]], area.y), keyWidth: legend?.ems },
      compose: (viewport) => {
        const map = this.#ground(
          [viewport, bands, text],
          () => bands && legend && ground(viewport, bands, legend, size),
        );
        const runs = new Runs(viewport, snapshot, result, plane);
        const values =
          scene.view.contourValues && bands && contourValues(viewport, bands, runs.marks[0], runs.marks);
        return () => [map, runs.landmarks, values, runs.moving(this.current, this.showsFuture)];
      },
    };
  }

  /** `position`, with the parameters on show moved to these values. */
  #moved(result: Result, position: Position, values: readonly number[]): Position | null {
    const { space, parameters } = this.#plane;
    const moved = position[space].map((value, index) => values[parameters.indexOf(index)] ?? value);
    return this.snapshot.queries.locate(result, space, moved);
  }

  protected override inspect(viewport: Viewport, at: Pixel): Tip | null {
    const { result, scene, text, queries } = this.snapshot;
    if (!result || !viewport.shows(viewport.value(at))) return null;
    const plane = this.#plane;
    const values = viewport.snapped(at);
    const position = this.#moved(result, result.best.position, values);
    if (!position) return null;
    const task = this.task<number>("tip", { urgent: true });
    task.start([result.problemId, ...position.scaled], () => queries.costAt(result, position));
    if (task.progress !== null || task.value === null) return null;
    const names = parameterNames(result.best, scene, plane.space);
    return {
      at: placeOn(plane, position, task.value),
      title: `${text.cost} ${formatCost(task.value)}`,
      lines: plane.parameters.map(
        (parameter, axis) => `${names[parameter]} = ${formatShort(values[axis], 15)}`,
      ),
    };
  }

  get #start(): Point | null {
    const trace = this.run?.trace;
    return trace ? placeOn(this.#plane, positionAt(trace, 0), trace.cost[0]) : null;
  }

  #moveStart(viewport: Viewport, to: Pixel): void {
    const { result, actions } = this.snapshot;
    const start =
      result && this.run && this.#moved(result, positionAt(this.run.trace, 0), viewport.snapped(to));
    if (start) actions.edit((current) => withStart(current, start.raw), { gesture: true, replay: true });
  }

  /** The start can be dragged, or sent to wherever is tapped. A drag from elsewhere pans. */
  protected override grab(viewport: Viewport, at: Pixel, reach: number): Grip | null {
    const start = this.#start;
    if (!start) return null;
    const drag = (to: Pixel): void => this.#moveStart(viewport, to);
    const release = this.snapshot.actions.endGesture;
    if (pixelsApart(at, viewport.pixel(start)) <= reach + 4 * viewport.magnification)
      return { cursor: "grab", handle: true, drag, release };
    return this.panGrip(viewport, at, () => {
      drag(at);
      release();
    });
  }

  protected override press(viewport: Viewport, event: KeyboardEvent): boolean {
    const [start, arrow] = [this.#start, arrowOf(event)];
    if (!start || !arrow || event.shiftKey) return super.press(viewport, event);
    const [right, up] = arrow;
    this.#moveStart(
      viewport,
      viewport.pixel(viewport.moved(start, NUDGE_PIXELS * right, -NUDGE_PIXELS * up)),
    );
    return true;
  }

  /** The optimum while it is in view, since that is where the detail is. */
  protected override focusOf(area: Area): readonly number[] {
    const best = this.snapshot.result?.best;
    const lowest = best && placeOn(this.#plane, best.position, best.cost);
    const seen =
      lowest && [area.x, area.y].every((shown, axis) => contains(shown, [lowest[axis], lowest[axis]]));
    return seen ? lowest : [middle(area.x), middle(area.y)];
  }

  override render(): TemplateResult {
    const { scene, result, text, actions } = this.snapshot;
    const { space, parameters } = this.#plane;
    const whitens = space === "whitened" || scene.runs.some(({ scaling }) => scaling === "whiten");
    const spaces = WORDS.space
      .filter((each) => each !== "whitened" || whitens)
      .map((each) => [each, text.words.space[each]] as const);
    const names = result ? parameterNames(result.best, scene, space) : [];
    const lowest = result && formatParameters(names, result.best.position[space]);
    const alternative =
      lowest && this.run
        ? text.landscapeAlternative(formatParameters(names, positionAt(this.run.trace, 0)[space]), lowest)
        : whyNoResult(this.snapshot);
    const coordinates = select(text.fields.space, spaces, space, (picked) =>
      actions.setField("space", picked),
    );
    const options = (): Content => [
      labelled(text.fields.space, coordinates),
      parameters.length > 1
        ? [field(this.snapshot, "contourValues"), field(this.snapshot, "arrows")]
        : nothing,
    ];
    const hint =
      scene.model.degree === 1 && scene.data.x.length === 1 ? text.landscapeHint : text.landscapeHintModel;

    return html`${this.heading(text.titles.landscape, nothing, { hint, options, tools: this.zoomButtons(text.fitToPath) })}
    ${this.chart({ alternative, keys: text.landscapeKeys })}
    ${
      names.length > 2
        ? pairPicker(this.snapshot)
        : html`<p class="legend">
          ${result ? html`<span class="star">${text.lowestCost} ${formatCost(result.best.cost)}</span> <span class="equation">${lowest}</span>` : nothing}
        </p>`
    }`;
  }
}

import { sort } from "d3-array";
import { html, nothing, type TemplateResult } from "lit";
import { shownPair } from "../../scene/edits.ts";
import { parameterCount, shownSpace } from "../../scene/scene.ts";
import type { Job } from "../../solver/job.ts";
import type { Interval, Position, Space } from "../../solver/types.ts";
import { iconButton } from "../icons.ts";
import { type Band, type Pair, ringBands } from "../landscape/bands.ts";
import { reachOf } from "../landscape/framing.ts";
import { parameterNames } from "../notation.ts";
import type { Axis } from "../plot/axis.ts";
import { ChartView } from "../plot/chart-view.ts";
import { type Area, clamp, padded } from "../plot/interval.ts";
import { runners, star } from "../plot/marks.ts";
import { memo } from "../plot/memo.ts";
import { Path } from "../plot/path.ts";
import type { Parts, Picture, Size } from "../plot/picture.ts";
import { arrowOf, type Grip } from "../plot/pointer.ts";
import type { Pixel, Point, Viewport } from "../plot/viewport.ts";
import type { Queries } from "../queries.ts";
import type { Result } from "../snapshot.ts";
import { Bowl, type Camera, type Place } from "./bowl.ts";

/** A drag across a panel is about one full turn. */
const RADIANS_PER_PIXEL = 0.012;
/** In radians: about ten presses to a right angle. */
const KEY_TURN = 0.15;

const placeOf = (
  space: Space,
  pair: Pair,
  { position, cost }: { position: Position; cost: number },
): Place => [...pair.map((parameter) => position[space][parameter]), cost];

/** One set of rings is too sparse near its top for a smooth wall, so those of these shares of the area are added. */
const SHARES = [1.09, 0.92];
/** From the rim down. Lower ones are too small to see. */
const RINGS = 13;

function* computeBowl(
  queries: Queries,
  result: Result,
  space: Space,
  pair: Pair,
  area: Area,
): Job<Bowl | null> {
  const lowest = placeOf(space, pair, result.best);
  const all: Band[] = [];
  for (const share of SHARES) {
    const [x, y] = [area.x, area.y].map(([low, high], axis): Interval => {
      const best = lowest[axis];
      return [best + share * (low - best), best + share * (high - best)];
    });
    const found = yield* ringBands(queries, result, space, pair, { x, y });
    if (!found) return null;
    all.push(...found.bands);
  }
  const bands = sort(all, ({ cost }) => cost);
  // The rim is just above the highest start.
  const highest = Math.max(...result.runs.map(({ trace }) => trace.cost[0]));
  const rim = bands.findIndex(({ cost }, index) => index >= RINGS && cost > highest);
  return new Bowl(bands.slice(0, rim < 0 ? undefined : rim + 1).slice(-RINGS), lowest);
}

const pixelAxis = (length: number): Axis => ({
  title: "",
  range: [-length / 2, length / 2],
  hidden: true,
  ticks: () => [],
});

export class SurfaceView extends ChartView {
  readonly #scenery = memo<Parts>();
  /** Null until the reader has turned it. */
  #turnedTo: Camera | null = null;
  #area: Area | null = null;

  get #camera(): Camera | undefined {
    return this.#turnedTo ?? this.task<Bowl>("bowl").value?.firstCamera;
  }

  protected override picture({ width, height }: Size): Picture | null {
    const { result, scene, text, inGesture, queries, palette } = this.snapshot;
    const task = this.task<Bowl>("bowl");
    if (!result || parameterCount(scene) < 2) {
      task.clear();
      return null;
    }
    const [space, pair] = [shownSpace(scene), shownPair(scene)];
    const [x, y] = pair.map((parameter) => padded(reachOf(result, space, parameter), 0.04));
    if (!inGesture || !this.#area) this.#area = { x, y };
    const area = this.#area;
    const key = [result.problemId, space, ...pair, ...area.x, ...area.y];
    task.start(key, () => computeBowl(queries, result, space, pair, area), { finishFirst: true });
    const [bowl, camera] = [task.value, this.#camera];
    if (!bowl || !camera) return null;

    const names = parameterNames(result.best, scene, space);
    const axisNames = [names[pair[0]], names[pair[1]], text.costJ];
    const compose = (viewport: Viewport): (() => Parts) => {
      const project = (place: Place): Point => bowl.project(viewport, camera, place);
      const lowest = project(placeOf(space, pair, result.best));
      const scenery = this.#scenery([viewport, bowl, camera, ...axisNames], () => {
        const { lines, labels } = bowl.axes(viewport, camera, axisNames);
        const name = {
          text: text.lowestCost,
          colour: palette.ink,
          at: [viewport.moved(lowest, 0, 18)],
          gap: 0,
        };
        return [lines, bowl.walls(viewport, camera), star(viewport, lowest), name, labels];
      });
      const paths = result.runs.map(({ trace }, run) => {
        const [across, along] = pair.map((parameter) => trace.path[space][parameter]);
        const points = Array.from(trace.cost, (cost, sample) =>
          project([across[sample], along[sample], cost]),
        );
        return new Path(viewport, run, trace, points);
      });
      return () => {
        const states = this.current?.states ?? [];
        const places = states.map((state) => project(placeOf(space, pair, state)));
        const played = (path: Path, run: number): Parts =>
          this.showsFuture ? path.upTo(Infinity) : path.upTo(states[run]?.step ?? 0, places[run]);
        return [scenery, paths.map(played), runners(viewport, places, this.chosen)];
      };
    };
    return { x: pixelAxis(width), y: pixelAxis(height), compose };
  }

  #rotate(from: Camera | undefined, right: number, down: number): void {
    if (!from) return;
    this.#turnedTo = { turn: from.turn + right, tilt: clamp(from.tilt + down, [0.05, Math.PI / 2]) };
    this.snapshot.actions.noteMotion();
    this.refresh();
  }

  protected override grab(_viewport: Viewport, from: Pixel): Grip {
    const camera = this.#camera;
    return {
      cursor: "grab",
      drag: (to) =>
        this.#rotate(camera, (to[0] - from[0]) * RADIANS_PER_PIXEL, (to[1] - from[1]) * RADIANS_PER_PIXEL),
    };
  }

  protected override press(_viewport: Viewport, event: KeyboardEvent): boolean {
    const arrow = arrowOf(event);
    if (arrow) this.#rotate(this.#camera, KEY_TURN * arrow[0], -KEY_TURN * arrow[1]);
    return arrow !== null;
  }

  override render(): TemplateResult {
    const { scene, text } = this.snapshot;
    const count = parameterCount(scene);
    const turn = (direction: number) => (): void => this.#rotate(this.#camera, 3 * KEY_TURN * direction, 0);
    const tools = [
      iconButton("back", text.turnLeft, turn(-1)),
      iconButton("forward", text.turnRight, turn(1)),
    ];
    return html`${this.heading(text.titles.surface, nothing, { hint: text.surfaceHint, tools })}
    ${this.chart(
      { alternative: text.surfaceAlternative, keys: text.surfaceKeys },
      count < 2 ? html`<p class="empty">${text.surfaceNeedsTwo}</p>` : nothing,
    )}
    ${count > 2 ? html`<p class="note">${text.sentences(text.othersHeld, text.pathFloats)}</p>` : nothing}`;
  }
}

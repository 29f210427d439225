import { html, nothing, type TemplateResult } from "lit";
import { shownPair } from "../../scene/edits.ts";
import { parameterCount } from "../../scene/scene.ts";
import type { Job } from "../../solver/job.ts";
import type { Position, Space } from "../../solver/types.ts";
import { iconButton } from "../icons.ts";
import { frameSurface, shownSpace } from "../landscape/framing.ts";
import { parameterNames } from "../notation.ts";
import { ChartView } from "../plot/chart-view.ts";
import { type Area, clamp } from "../plot/interval.ts";
import { drawOptimum, drawPathAhead, drawPathSoFar, drawRunners } from "../plot/marks.ts";
import type { Pen, Pixel } from "../plot/pen.ts";
import type { Picture } from "../plot/plot.ts";
import { arrowOf, type Grip } from "../plot/pointer.ts";
import type { Queries } from "../queries.ts";
import type { Result } from "../snapshot.ts";
import { Bowl, type Camera, MESH } from "./bowl.ts";

/** A drag across a panel is about one full turn. */
const RADIANS_PER_PIXEL = 0.012;
/** In radians: about ten presses to a right angle. */
const KEY_TURN = 0.15;

function* computeBowl(
  queries: Queries,
  result: Result,
  space: Space,
  pair: readonly [number, number],
  area: Area,
): Job<Bowl | null> {
  const costs = yield* queries.surface(result, space, pair, [area.x, area.y], MESH);
  return costs && new Bowl(area, costs, result.best.cost);
}

export class SurfaceView extends ChartView {
  #camera: Camera = { turn: -0.9, tilt: 0.68 };
  #area: Area | null = null;

  protected override picture(): Picture | null {
    const { result, scene, text, inGesture, queries } = this.snapshot;
    const task = this.task<Bowl>("bowl");
    if (!result || parameterCount(scene) < 2) {
      task.clear();
      return null;
    }
    const [space, pair, camera] = [shownSpace(scene), shownPair(scene), this.#camera];
    if (!inGesture || !this.#area) this.#area = frameSurface(result, space, pair);
    const area = this.#area;
    task.start(
      [result.problemId, space, ...pair, ...area.x, ...area.y],
      () => computeBowl(queries, result, space, pair, area),
      { finishFirst: true },
    );
    const bowl = task.value;
    if (!bowl) return null;

    const [across, up] = pair;
    const names = parameterNames(result.best, scene, space);
    const axisNames = [names[across], names[up], text.costJ];
    const place = (pen: Pen, { position, cost }: { position: Position; cost: number }): Pixel =>
      bowl.place(pen, camera, [position[space][across], position[space][up], cost]);
    let paths: Pixel[][] = [];
    return {
      axes: null,
      layers: [
        { key: [bowl, camera, ...axisNames], paint: (pen) => bowl.draw(pen, camera, axisNames) },
        {
          paint: (pen) => {
            paths = result.runs.map(({ trace: { path, cost } }, run) => {
              const pixels = Array.from(cost, (height, sample) =>
                bowl.place(pen, camera, [path[space][across][sample], path[space][up][sample], height]),
              );
              drawPathAhead(pen, run, pixels);
              return pixels;
            });
            drawOptimum(pen, place(pen, result.best), text.best);
          },
        },
      ],
      moving: (pen) => {
        const places = this.current?.states.map((state, run) => {
          drawPathSoFar(pen, run, result.runs[run].trace, paths[run], state.step, place(pen, state));
          return place(pen, state);
        });
        drawRunners(pen, places ?? [], this.chosen);
      },
    };
  }

  #rotate({ turn, tilt }: Camera, right: number, down: number): void {
    this.#camera = { turn: turn + right, tilt: clamp(tilt + down, [0.05, Math.PI / 2]) };
    this.snapshot.actions.noteMotion();
    this.refresh();
  }

  protected override grab(_pen: Pen, from: Pixel): Grip {
    const camera = this.#camera;
    return {
      drag: (to) =>
        this.#rotate(camera, (to[0] - from[0]) * RADIANS_PER_PIXEL, (to[1] - from[1]) * RADIANS_PER_PIXEL),
    };
  }

  protected override press(_pen: Pen, event: KeyboardEvent): boolean {
    const arrow = arrowOf(event);
    if (arrow) this.#rotate(this.#camera, KEY_TURN * arrow[0], -KEY_TURN * arrow[1]);
    return arrow !== null;
  }

  override render(): TemplateResult {
    const { scene, text } = this.snapshot;
    const count = parameterCount(scene);
    const turn = (direction: number) => (): void => this.#rotate(this.#camera, 3 * KEY_TURN * direction, 0);
    const tools = html`<span class="hint">${text.surfaceHint}</span>
      ${iconButton("back", text.turnLeft, turn(-1))} ${iconButton("forward", text.turnRight, turn(1))}`;
    return html`${this.heading(text.panels.surface, tools)}
    ${this.chart(
      { alternative: text.surfaceAlternative, keys: text.surfaceKeys },
      count < 2 ? html`<p class="empty">${text.surfaceNeedsTwo}</p>` : nothing,
    )}
    ${count > 2 ? html`<p class="note">${text.othersHeld} ${text.pathFloats}</p>` : nothing}`;
  }
}

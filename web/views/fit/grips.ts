/** What the pointer can take hold of on the fit chart: a point, the moving line, or the background. */
import { withStart, withValues } from "../../scene/edits.ts";
import { addPoint, movePoint, pointAt } from "../../scene/points.ts";
import type { Position } from "../../solver/types.ts";
import type { Lab } from "../lab.ts";
import { clamp } from "../plot/interval.ts";
import type { Pen, Pixel } from "../plot/pen.ts";
import type { Grip } from "../plot/pointer.ts";
import { canEditPoints } from "../points.ts";
import { panned } from "./area.ts";
import type { Lifted } from "./cloud.ts";

/** Moving a point copies its columns. Past this many rows that would slow the drag, so the fit waits for the drop. */
const MAX_LIVE_ROWS = 300_000;

/** `lift` hears where the point is being held, and null once it is dropped. */
export function pointGrip(
  pen: Pen,
  lab: Lab,
  row: number,
  from: Pixel,
  lift: (point: Lifted | null) => void,
): Grip {
  const { actions, scene } = lab;
  const tap = (): void => actions.select(row === lab.selectedRow ? null : row);
  if (!canEditPoints(lab)) return { tap };
  const live = scene.data.y.length <= MAX_LIVE_ROWS;
  let values = pointAt(scene.data, row);
  const [x, y] = pen.pixel(values[0], values[1]);
  const move = (): void =>
    actions.editData((data) => movePoint(data, row, values), { gesture: true, replay: true });
  return {
    cursor: "grab",
    tap,
    drag(to): void {
      values = pen.snapped([x + to[0] - from[0], y + to[1] - from[1]]);
      lift({ row, values });
      if (live) move();
      else actions.noteMotion();
    },
    drop(): void {
      if (!live) move();
      actions.endGesture();
      lift(null);
    },
  };
}

/** A tap on empty space adds a point, or first lets go of the selected one. */
function tapOnSpace(pen: Pen, lab: Lab, at: Pixel): void {
  if (lab.selectedRow !== null) lab.actions.select(null);
  else if (canEditPoints(lab))
    lab.actions.editData((data) => addPoint(data, pen.snapped(at)), { replay: true });
}

/** Dragging the line makes it the start, so that its place in the landscape is seen to move. */
export function lineGrip(pen: Pen, lab: Lab, position: Position, from: Pixel, reach: number): Grip | null {
  const { result, actions } = lab;
  if (!result || result.scene.data !== lab.scene.data || lab.scene.data.x.length > 1) return null;
  const [x] = pen.value(from);
  const [height] = result.problem.predict(position, [Float64Array.of(x)]);
  if (!(Math.abs(pen.pixel(x, height)[1] - from[1]) <= reach * 0.7)) return null;
  return {
    cursor: "grab",
    tap: () => tapOnSpace(pen, lab, from),
    drag(to): void {
      const pulled = result.problem.pull(position, x, clamp(pen.value(to)[1], pen.area.y));
      actions.seek(0);
      actions.edit((scene) => withStart(scene, pulled.raw), { gesture: true });
    },
    drop: actions.endGesture,
  };
}

export function backgroundGrip(pen: Pen, lab: Lab, from: Pixel): Grip {
  const [width, height] = pen.grain;
  return {
    tap: () => tapOnSpace(pen, lab, from),
    drag(to): void {
      const zoom = panned(pen.area, [(from[0] - to[0]) * width, (to[1] - from[1]) * height]);
      lab.actions.edit((scene) => withValues(scene, { zoom }), { gesture: true });
    },
    drop: lab.actions.endGesture,
  };
}

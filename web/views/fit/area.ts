import type { Data, Scene } from "../../scene/scene.ts";
import type { Interval } from "../../solver/types.ts";
import { type Area, contains, extent, padded, span } from "../plot/interval.ts";
import { areaOf } from "../plot/zoomable-view.ts";

/** With no points, a range in which clicks give easy numbers. */
const BLANK: Interval = [0, 10];

/** The range of an axis. It includes 0 if that is near, since descent starts from the line y = 0. */
function framed(values: Interval | null, reachForZero: number): Interval {
  if (!values) return BLANK;
  const [low, high] = values;
  const nearZero = Math.min(Math.abs(low), Math.abs(high)) <= reachForZero * span(values);
  return padded(nearZero ? [Math.min(low, 0), Math.max(high, 0)] : values, 0.08);
}

/** The area that the fit chart shows. It fits new data, and moves for an edit only if a point would be lost from view. */
export class FitArea {
  #fitted: { data: Data; area: Area } | null = null;

  of({ data, view: { zoom } }: Scene, inGesture: boolean): Area {
    if (zoom) return areaOf(zoom);
    const last = this.#fitted?.data.labels === data.labels ? this.#fitted : null;
    if (last && (inGesture || last.data === data)) return last.area;

    const y = extent(data.y);
    // With several features, both axes are in y's units.
    const x = data.x.length > 1 ? y : extent(data.x[0]);
    const holds = last && (!x || !y || (contains(last.area.x, x) && contains(last.area.y, y)));
    const area = holds ? last.area : { x: framed(x, data.x.length > 1 ? 1 : 0.5), y: framed(y, 1) };
    this.#fitted = { data, area };
    return area;
  }

  refit(): void {
    this.#fitted = null;
  }
}

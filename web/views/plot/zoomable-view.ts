import { html, type TemplateResult } from "lit";
import { iconButton } from "../icons.ts";
import type { Zoom } from "../store.ts";
import { ChartView } from "./chart-view.ts";
import { type Area, around, clamp, middle, span } from "./interval.ts";
import { arrowOf, type Grip } from "./pointer.ts";
import type { Pixel, Viewport } from "./viewport.ts";

/** Two presses about double the scale. */
const ZOOM_STEP = 1.5;
/** A wheel that has rested this long has ended its gesture. */
const WHEEL_REST_MS = 300;

/** The area that a scene's left, right, bottom and top stand for, made fit to draw. */
export function areaOf(zoom: readonly number[]): Area {
  const [x, y] = [0, 2].map((at) =>
    around(middle([zoom[at], zoom[at + 1]]), Math.abs(zoom[at + 1] - zoom[at]) / 2),
  );
  return { x, y };
}

/** A chart that zooms by its buttons, Ctrl and the wheel, or + − 0, and pans by a drag or by arrows that have no other use. The scene keeps the area. */
export abstract class ZoomableView extends ChartView {
  protected abstract override readonly zoomField: Zoom;
  #wheelRest = 0;

  /** Forgets whatever area the view has been holding still. */
  protected refit(): void {}

  protected zoomButtons(resetLabel: string): TemplateResult {
    const { text } = this.snapshot;
    return html`${iconButton("plus", text.zoomIn, () => this.#zoom(1 / ZOOM_STEP))}
    ${iconButton("minus", text.zoomOut, () => this.#zoom(ZOOM_STEP))} ${iconButton("home", resetLabel, () => this.#reset())}`;
  }

  /** Moves the area by these values, as part of a gesture. */
  #pan({ x, y }: Area, by: readonly number[]): void {
    const zoom = [x, y].flatMap((ends, axis) => around(middle(ends) + by[axis], span(ends) / 2));
    this.set({ [this.zoomField]: zoom }, { gesture: true });
  }

  protected panGrip({ area, grain }: Viewport, from: Pixel, tap: () => void): Grip {
    return {
      tap,
      drag: (to) => this.#pan(area, [(from[0] - to[0]) * grain[0], (to[1] - from[1]) * grain[1]]),
      release: this.snapshot.actions.endGesture,
    };
  }

  protected override press({ area }: Viewport, event: KeyboardEvent): boolean {
    const [{ key }, arrow] = [event, arrowOf(event)];
    if (arrow) this.#pan(area, [(arrow[0] * span(area.x)) / 10, (arrow[1] * span(area.y)) / 10]);
    else if (key === "+" || key === "=") this.#zoom(1 / ZOOM_STEP);
    else if (key === "-") this.#zoom(ZOOM_STEP);
    else if (key === "0") this.#reset();
    else return false;
    return true;
  }

  /** Where the buttons and keys zoom about. */
  protected focusOf({ x, y }: Area): readonly number[] {
    return [middle(x), middle(y)];
  }

  /** With a pointer's place, it is part of a gesture. */
  #zoom(factor: number, pointer?: Pixel): void {
    const { viewport } = this;
    if (!viewport) return;
    const { area } = viewport;
    const about = pointer ? viewport.value(pointer) : this.focusOf(area);
    const zoom = [area.x, area.y].flatMap((ends, axis) =>
      around(about[axis] + (middle(ends) - about[axis]) * factor, (span(ends) / 2) * factor),
    );
    this.set({ [this.zoomField]: zoom }, { gesture: pointer !== undefined });
  }

  #reset(): void {
    this.refit();
    this.set({ [this.zoomField]: null });
    this.refresh();
  }

  /** A bare wheel scrolls the page. With Ctrl, which is also how a touchpad's pinch arrives, it zooms. */
  override firstUpdated(): void {
    const turn = (event: WheelEvent): void => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.#zoom(Math.exp(clamp(event.deltaY, [-30, 30]) / 150), [event.offsetX, event.offsetY]);
      clearTimeout(this.#wheelRest);
      this.#wheelRest = window.setTimeout(this.snapshot.actions.endGesture, WHEEL_REST_MS);
    };
    this.querySelector<HTMLElement>(".layers")?.addEventListener("wheel", turn, { passive: false });
  }
}

import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { type Content, View } from "../view.ts";
import type { Pen, Pixel } from "./pen.ts";
import { type Picture, Plot } from "./plot.ts";
import { type Grip, trackPointer } from "./pointer.ts";

interface ChartText {
  /** What the chart shows, for those who cannot see it. */
  readonly alternative: string;
  /** How to work it by keyboard, where it can be. */
  readonly keys?: string;
}

/** A panel with a chart. It owns the canvases' life, size, pointer and keys; a subclass says what they mean. */
export abstract class ChartView extends View {
  #plot: Plot | null = null;
  #listening: AbortController | null = null;
  #picture: Picture | null = null;
  #size = { width: 0, height: 0 };
  #stillChanged = true;

  /** Asked for whenever anything but the moment has changed. */
  protected abstract picture(size: { width: number; height: number }): Picture | null;

  protected grab(_pen: Pen, _at: Pixel, _reach: number): Grip | null {
    return null;
  }

  /** Returns whether the key was used. */
  protected press(_pen: Pen, _event: KeyboardEvent): boolean {
    return false;
  }

  protected get pen(): Pen | null {
    return this.#plot?.pen ?? null;
  }

  toPng(): Promise<Blob | null> {
    return this.#plot?.toPng() ?? Promise.resolve(null);
  }

  override willUpdate(changed: PropertyValues): void {
    if (changed.size === 1 && changed.has("moment")) return;
    this.#stillChanged = true;
    this.#picture = this.#plot ? this.picture(this.#size) : null;
  }

  override updated(): void {
    if (!this.#listening) this.#listen(this.querySelector(".layers") as HTMLElement);
    // After the other views have rendered: text on a canvas forces a layout, and then one serves for all.
    queueMicrotask(() => {
      if (this.#stillChanged) this.#plot?.draw(this.#picture, this.lab.palette);
      else this.#plot?.drawMoving();
      this.#stillChanged = false;
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listening?.abort();
    this.#plot?.destroy();
    this.#listening = this.#plot = this.#picture = null;
  }

  protected chart({ alternative, keys }: ChartText, overlay: Content = nothing): TemplateResult {
    return html`<div class="plot">
      <div class="layers" role=${keys ? "application" : "img"} tabindex=${keys ? 0 : nothing}
        aria-label=${alternative} aria-description=${keys ?? nothing}></div>
      ${keys ? html`<p class="keys" aria-hidden="true">${keys}</p>` : nothing} ${overlay}
    </div>`;
  }

  #listen(layers: HTMLElement): void {
    this.#listening = new AbortController();
    const { signal } = this.#listening;

    const sizes = new ResizeObserver(([{ contentRect }]) => {
      const [width, height] = [Math.floor(contentRect.width), Math.floor(contentRect.height)];
      if (!width || !height) return;
      this.#size = { width, height };
      this.#plot ??= new Plot(layers);
      this.#plot.resize(width, height);
      this.refresh();
    });
    sizes.observe(layers);
    signal.addEventListener("abort", () => sizes.disconnect());

    trackPointer(
      layers,
      (at, reach) => (this.pen?.shows(at) ? this.grab(this.pen, at, reach) : null),
      signal,
    );
    const keyDown = (event: KeyboardEvent): void => {
      if (this.pen && !event.ctrlKey && !event.metaKey && this.press(this.pen, event)) event.preventDefault();
    };
    layers.addEventListener("keydown", keyDown, { signal });
    // A key that is held down is one gesture.
    layers.addEventListener("keyup", () => this.lab.actions.endGesture(), { signal });
  }
}

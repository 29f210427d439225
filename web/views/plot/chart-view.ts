import { html, nothing, type TemplateResult } from "lit";
import type { Change } from "../store.ts";
import { type Content, View } from "../view.ts";
import type { Size } from "./axes-canvas.ts";
import type { Pen, Pixel } from "./pen.ts";
import { type Picture, Plot } from "./plot.ts";
import { type Grip, trackPointer } from "./pointer.ts";

interface ChartText {
  /** What the chart shows, for those who cannot see it. */
  readonly alternative: string;
  /** How to work it by keyboard, where it can be. */
  readonly keys?: string;
}

/** A panel with a chart. It owns the canvas's life, size, pointer and keys; a subclass says what they mean. */
export abstract class ChartView extends View {
  protected override readonly followsPlayhead: boolean = true;
  #plot: Plot | null = null;
  #listening: AbortController | null = null;
  #size: Size = { width: 0, height: 0, devicePixelRatio };
  #pictureChanged = true;
  #pressed = false;

  /** Asked for whenever anything but the playhead has changed. */
  protected abstract picture(size: Size): Picture | null;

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
    this.#paint();
    return this.#plot?.toPng() ?? Promise.resolve(null);
  }

  /** The canvas is drawn ahead of the text around it. */
  protected override redraw(change: Change): void {
    super.redraw(change);
    if (!this.hasUpdated) return;
    this.#pictureChanged ||= change === "snapshot";
    const watched = this.#pressed || (this.classList.contains("lead") && !this.snapshot.inGesture);
    this.store.tasks.scheduler.draw(this.#paint, watched ? "immediate" : "chart");
  }

  readonly #paint = (): void => {
    if (!this.#pictureChanged) this.#plot?.drawMoving();
    else if (this.#plot) {
      this.#pictureChanged = false;
      this.#plot.draw(this.picture(this.#size), this.snapshot.palette);
      // The picture may have started or finished a job, which the heading shows.
      this.requestUpdate();
    }
  };

  override updated(): void {
    if (!this.#listening) this.#listen(this.querySelector(".layers") as HTMLElement);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listening?.abort();
    this.#plot?.destroy();
    this.#listening = this.#plot = null;
  }

  protected chart({ alternative, keys }: ChartText, overlay: Content = nothing): TemplateResult {
    return html`<div class="plot">
      <div class="layers once" role=${keys ? "application" : "img"} tabindex=${keys ? 0 : nothing}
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
      this.#size = { width, height, devicePixelRatio };
      this.#plot ??= new Plot(layers);
      this.#plot.resize(this.#size);
      this.refresh();
    });
    sizes.observe(layers);
    signal.addEventListener("abort", () => sizes.disconnect());

    trackPointer(
      layers,
      (at, reach) => (this.pen?.shows(at) ? this.grab(this.pen, at, reach) : null),
      () => this.snapshot.rowsReplaced,
      signal,
    );
    const hold = (event: Event): void => {
      this.#pressed = event.type === "pointerdown";
    };
    for (const type of ["pointerdown", "pointerup", "pointercancel"])
      layers.addEventListener(type, hold, { signal });
    const keyDown = (event: KeyboardEvent): void => {
      if (this.pen && !event.ctrlKey && !event.metaKey && this.press(this.pen, event)) event.preventDefault();
    };
    layers.addEventListener("keydown", keyDown, { signal });
    // A key that is held down is one gesture.
    layers.addEventListener("keyup", () => this.snapshot.actions.endGesture(), { signal });
  }
}

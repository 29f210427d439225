import { html, nothing, type TemplateResult } from "lit";
import { isLesson } from "../../lessons/index.ts";
import { PanelView } from "../panel-view.ts";
import type { Change } from "../store.ts";
import type { Content } from "../view.ts";
import { measure } from "./measure.ts";
import type { Picture, Size, Tip } from "./picture.ts";
import { Plot } from "./plot.ts";
import { type Grip, trackPointer } from "./pointer.ts";
import type { Pixel, Viewport } from "./viewport.ts";

interface ChartText {
  /** What the chart shows, for those who cannot see it. */
  readonly alternative: string;
  /** How to work it by keyboard, where it can be. */
  readonly keys?: string;
  /** Where the chart is a slider. */
  readonly slider?: { readonly now: number; readonly max: number; readonly text: string };
}

/** A panel with a chart. It owns the canvas's life, size, pointer and keys; a subclass says what they mean. */
export abstract class ChartView extends PanelView {
  protected override readonly followsPlayhead: boolean = true;
  /** Whether the words around the chart do, too. */
  protected readonly textFollowsPlayhead: boolean = false;
  #plot: Plot | null = null;
  #listening: AbortController | null = null;
  #size: Size | null = null;
  #measureAgain = (): void => {};
  #pictureChanged = true;
  #pressed = false;
  #hover: { at: Pixel; reach: number } | null = null;
  /** The runs as they were before the gesture that is under way. */
  #restingRuns = "";

  /** Asked for whenever anything but the playhead has changed. */
  protected abstract picture(size: Size): Picture | null;

  protected grab(_viewport: Viewport, _at: Pixel, _reach: number): Grip | null {
    return null;
  }

  /** What the tooltip says with the pointer here. */
  protected inspect(_viewport: Viewport, _at: Pixel, _reach: number): Tip | null {
    return null;
  }

  /** Returns whether the key was used. */
  protected press(_viewport: Viewport, _event: KeyboardEvent): boolean {
    return false;
  }

  protected get viewport(): Viewport | null {
    return this.#plot?.viewport ?? null;
  }

  /** Only what has been played is drawn, except that in free play a drag shows the whole path that it leads to. */
  protected get showsFuture(): boolean {
    const { inGesture, scene } = this.snapshot;
    return inGesture && !isLesson(scene.lesson) && this.#runs !== this.#restingRuns;
  }

  get #runs(): string {
    return this.snapshot.result?.runs.map(({ id }) => id).join() ?? "";
  }

  toPng(): Promise<Blob | null> {
    this.#hover = null;
    this.#paint();
    return this.#plot?.toPng() ?? Promise.resolve(null);
  }

  /** The canvas is drawn ahead of the text around it. */
  protected override redraw(change: Change): void {
    if (change === "snapshot" || this.textFollowsPlayhead) super.redraw(change);
    if (!this.snapshot.inGesture) this.#restingRuns = this.#runs;
    this.#pictureChanged ||= change === "snapshot";
    if (this.hasUpdated) this.repaint();
  }

  /** Draws the same picture again. */
  protected repaint(): void {
    const watched = this.#pressed || (this.classList.contains("lead") && !this.snapshot.inGesture);
    this.store.tasks.scheduler.draw(this.#paint, watched ? "immediate" : "chart");
  }

  readonly #paint = (): void => {
    const [plot, size, hover] = [this.#plot, this.#size, this.#hover];
    if (!plot || !size) return;
    if (this.#pictureChanged) {
      this.#pictureChanged = false;
      plot.show(this.picture(size), this.snapshot.palette, this.snapshot.inGesture);
      // The picture may have started or finished a job, which the heading shows.
      this.requestUpdate();
    }
    plot.draw(hover && plot.viewport && this.inspect(plot.viewport, hover.at, hover.reach));
    this.#measureAgain();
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

  protected chart({ alternative, keys, slider }: ChartText, overlay: Content = nothing): TemplateResult {
    return html`<div class="plot">
      <div class="layers ${slider ? "" : "once"}" role=${slider ? "slider" : keys ? "application" : "img"}
        tabindex=${keys || slider ? 0 : nothing} aria-label=${slider ? this.snapshot.text.scrubber : alternative}
        aria-description=${slider ? alternative : (keys ?? nothing)} aria-valuemin=${slider ? 0 : nothing}
        aria-valuemax=${slider?.max ?? nothing} aria-valuenow=${slider?.now ?? nothing}
        aria-valuetext=${slider?.text ?? nothing}></div>
      ${keys ? html`<p class="keys" aria-hidden="true">${keys}</p>` : nothing} ${overlay}
    </div>`;
  }

  #listen(layers: HTMLElement): void {
    this.#listening = new AbortController();
    const { signal } = this.#listening;

    const resize = (size: Size): void => {
      this.#plot?.destroy();
      this.#plot = size.width && size.height ? new Plot(layers, size) : null;
      this.#size = size;
      this.#pictureChanged = true;
      // At once, or the new canvas would be blank for a frame.
      this.store.tasks.scheduler.draw(this.#paint, "immediate");
    };
    this.#measureAgain = measure(layers, resize, signal);

    trackPointer(layers, signal, {
      grab: (at, reach) => {
        const { viewport } = this;
        return viewport?.shows(viewport.value(at)) || (viewport && layers.matches("[role=slider]"))
          ? this.grab(viewport, at, reach)
          : null;
      },
      hover: (at, reach) => {
        if (!at && !this.#hover) return;
        this.#hover = at && { at, reach };
        this.repaint();
      },
      interruption: () => this.snapshot.rowsReplaced,
    });
    const hold = (event: Event): void => {
      this.#pressed = event.type === "pointerdown";
    };
    for (const type of ["pointerdown", "pointerup", "pointercancel"])
      layers.addEventListener(type, hold, { signal });
    const keyDown = (event: KeyboardEvent): void => {
      const { viewport } = this;
      if (viewport && !event.ctrlKey && !event.metaKey && this.press(viewport, event)) event.preventDefault();
    };
    layers.addEventListener("keydown", keyDown, { signal });
    // A key that is held down is one gesture.
    layers.addEventListener("keyup", () => this.snapshot.actions.endGesture(), { signal });
  }
}

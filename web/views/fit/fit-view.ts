import { html, nothing, type TemplateResult } from "lit";
import { isHeldOut } from "../../scene/points.ts";
import { localLabels, shorten } from "../column-names.ts";
import { axisNames } from "../controls/axis-names.ts";
import { button } from "../controls/inputs.ts";
import { formatCount } from "../numbers.ts";
import { runNumber } from "../palette.ts";
import { columnAxis } from "../plot/axis.ts";
import { dots } from "../plot/datasets.ts";
import { type Area, clamp } from "../plot/interval.ts";
import { memo } from "../plot/memo.ts";
import type { Parts, Picture, Size, Tip } from "../plot/picture.ts";
import type { Grip } from "../plot/pointer.ts";
import type { Pixel, Point, Viewport } from "../plot/viewport.ts";
import { ZoomableView } from "../plot/zoomable-view.ts";
import { canEditPoints, deletePoint, holdOutPoint } from "../points.ts";
import { sampleLabel } from "../sample-note.ts";
import { shownRun } from "../timeline.ts";
import type { Content } from "../view.ts";
import { Agreement, sampleSize } from "./agreement-picture.ts";
import { FitArea } from "./area.ts";
import { cloudDots, dotRadius, FEW, type Lifted, liftedDot, nearestRow } from "./cloud.ts";
import { Curves } from "./curve-picture.ts";
import { type Density, density, densityImage, MAX_DOTS } from "./density.ts";
import { countTerms, exactEquation, exactKey, isLong, runEquation } from "./equations.ts";
import { lineGrip, pointGrip, tapOnSpace } from "./grips.ts";
import { pressOnPoints } from "./keys.ts";
import { notesOn } from "./notes.ts";
import { pointTip } from "./tip.ts";

/** The terms of an equation that are shown before the rest are asked for, and on a slide. */
const MOST_TERMS = { page: 12, slide: 3 };

export class FitView extends ZoomableView {
  protected override readonly textFollowsPlayhead = true;
  protected override readonly zoomField = "zoom";
  readonly #area = new FitArea();
  readonly #points = memo<Parts>();
  readonly #sampled = memo<Agreement | null>();
  readonly #hovered = memo<number | null>();
  #unfolded = false;
  #agreement: Agreement | null = null;
  #lifted: Lifted | null = null;
  #selectedAt: Point | null = null;

  protected override picture(size: Size): Picture {
    const { snapshot } = this;
    const { scene, text, estimate } = snapshot;
    const { data } = scene;
    const area = this.#area.of(scene, snapshot.inGesture);
    const count = sampleSize(scene);
    this.#agreement = this.#sampled([data, count], () =>
      data.x.length > 1 ? new Agreement(data, count) : null,
    );
    const [agreement, lifted, crowd] = [this.#agreement, this.#lifted, this.#density(area, size)];

    const labels = localLabels(data.labels, text);
    const yLabel = labels[data.x.length];
    const [across, up] = agreement
      ? [text.actual, text.predicted].map((title) => ({ ...yLabel, name: title(shorten(yLabel.name)) }))
      : labels;

    const compose = (viewport: Viewport): (() => Parts) => {
      const note = estimate && sampleLabel(viewport, text, estimate.sample);
      if (agreement) {
        const still = [agreement.still(viewport, snapshot), note];
        return () => [
          still,
          this.current && agreement.moving(viewport, snapshot, this.current, shownRun(snapshot)),
          this.#selection(viewport),
        ];
      }
      // Without the one being dragged, so that they need not be drawn again until the drop.
      const points = this.#points([viewport, crowd, lifted?.row ?? data], () =>
        data.y.length > MAX_DOTS
          ? crowd && densityImage(viewport, crowd)
          : cloudDots(
              viewport,
              "points",
              { x: data.x[0], y: data.y },
              data,
              { fill: viewport.palette.ink },
              lifted?.row,
            ),
      );
      const [under, over] = data.y.length <= FEW ? [null, points] : [points, null];
      const curves = new Curves(viewport, snapshot);
      return () => {
        const { current } = this;
        return [
          [under, curves.exactFit, note, current && [curves.ghosts(current), curves.moving(current)]],
          [
            over,
            lifted && liftedDot(viewport, data, lifted),
            curves.exactFit && curves.labels(current),
            this.#selection(viewport),
          ],
        ];
      };
    };
    return { x: columnAxis(across, area.x), y: { ...columnAxis(up, area.y), grid: true }, compose };
  }

  /** For data that has too many points for dots. */
  #density(area: Area, size: Size): Density | null {
    const { scene, palette, inGesture } = this.snapshot;
    const { x, y } = scene.data;
    const task = this.task<Density>("density");
    const key = [x[0], y, ...area.x, ...area.y, size, palette];
    if (x.length > 1 || y.length <= MAX_DOTS) task.clear();
    else if (!this.#lifted)
      task.start(key, () => density(x[0], y, area, size, palette.muted), { finishFirst: inGesture });
    return task.value;
  }

  /** The model's value for a row, at the playhead. */
  #predicted(row: number): number {
    const { scene, result } = this.snapshot;
    const x = scene.data.x.map((column) => column.subarray(row, row + 1));
    return result && this.state ? result.predict(this.state.position, x)[0] : Number.NaN;
  }

  #placeOf(row: number): Point {
    const { x, y } = this.snapshot.scene.data;
    return this.#agreement ? [y[row], this.#predicted(row)] : [x[0][row], y[row]];
  }

  #selection(viewport: Viewport): Parts {
    const { selectedRow, scene } = this.snapshot;
    if (selectedRow === null) return null;
    this.#selectedAt = this.#placeOf(selectedRow);
    this.#placePointTools();
    const ring = { radius: dotRadius(scene.data.y.length) + 4, stroke: viewport.palette.warning, width: 2.5 };
    return dots(viewport, "selected", ring, [this.#selectedAt]);
  }

  override updated(): void {
    super.updated();
    this.classList.toggle("wordy", this.querySelector(":scope > :is(.running, .note)") !== null);
    this.#placePointTools();
  }

  #placePointTools(): void {
    const buttons = this.querySelector<HTMLElement>(".point-tools");
    const { viewport } = this;
    if (!buttons || !viewport || !this.#selectedAt) return;
    const { box, magnification } = viewport;
    const [x, y] = viewport.pixel(this.#selectedAt);
    const rise = 58 * magnification;
    buttons.hidden = !viewport.shows(this.#selectedAt);
    buttons.style.left = `${clamp(x, [box.left + 70 * magnification, box.right - 90 * magnification])}px`;
    buttons.style.top = `${y - rise > box.top ? y - rise : y + 18 * magnification}px`;
  }

  #rowAt(viewport: Viewport, at: Pixel, reach: number): number | null {
    const { snapshot, state } = this;
    const { result, scene } = snapshot;
    const cloud = this.#agreement
      ? result && state && this.#agreement.cloud(result, state.position)
      : { x: scene.data.x[0], y: scene.data.y };
    // A search of a million points is too slow to repeat in every frame that the mouse rests there.
    const key = [viewport, cloud?.y, cloud?.x, ...at, reach];
    return this.#hovered(key, () => (cloud ? nearestRow(viewport, cloud, at, reach) : null));
  }

  protected override inspect(viewport: Viewport, at: Pixel, reach: number): Tip | null {
    const row = this.#rowAt(viewport, at, reach);
    // The selected point has its buttons in that place.
    if (row === null || (row === this.snapshot.selectedRow && !this.snapshot.scene.view.locked)) return null;
    return pointTip(this.snapshot, row, this.#placeOf(row), this.#predicted(row));
  }

  protected override grab(viewport: Viewport, at: Pixel, reach: number): Grip {
    const { snapshot, state } = this;
    const row = this.#rowAt(viewport, at, reach);
    if (row !== null)
      return pointGrip(viewport, snapshot, row, at, (point, edited) => {
        this.#lifted = point;
        if (!edited) this.refresh();
      });
    return (
      (state && lineGrip(viewport, snapshot, state.position, at, reach)) ??
      this.panGrip(viewport, at, () => tapOnSpace(viewport, snapshot, at))
    );
  }

  protected override press(viewport: Viewport, event: KeyboardEvent): boolean {
    return pressOnPoints(viewport, this.snapshot, event) || super.press(viewport, event);
  }

  protected override refit(): void {
    this.#area.refit();
  }

  override render(): TemplateResult {
    const { snapshot } = this;
    const { text, scene, estimate, palette, presenting } = snapshot;
    const editable = canEditPoints(snapshot);
    const exact = exactEquation(snapshot);
    const notes = notesOn(snapshot);
    const long = isLong(exact);
    const most = presenting ? MOST_TERMS.slide : this.#unfolded ? Infinity : MOST_TERMS.page;
    const now = runEquation(snapshot, runNumber(palette, this.chosen), this.state, exact, most);
    const unfold = (): void => {
      this.#unfolded = !this.#unfolded;
      this.refresh();
    };
    const foldable = countTerms(exact) > MOST_TERMS.page && !presenting;
    const options = scene.view.locked ? undefined : (): Content => axisNames(snapshot);
    const words = this.touchWords;
    const hint = editable ? words.fitHint : scene.data.x.length > 1 ? text.agreementHint : text.fitHintLocked;
    const empty =
      scene.data.y.length === 0 && html`<p class="empty">${editable ? words.noPoints : text.noPoints}</p>`;
    const alternative = text.fitAlternative(
      formatCount(scene.data.y.length),
      estimate ? text.sampleFit : text.exactFit,
      exact,
    );

    return html`${this.heading(text.titles.fit, long ? nothing : now, { hint, options, tools: this.zoomButtons(text.fitToData) })}
      ${this.chart({ alternative, keys: editable ? text.fitKeys : text.fitKeysLocked }, empty || this.#pointTools())}
      ${long ? now : nothing}
      <p class="legend">
        ${exactKey(snapshot, exact, most)}
        ${foldable ? button(this.#unfolded ? text.fewerTerms : text.allTerms(countTerms(exact)), unfold, "link") : nothing}
      </p>
      ${notes ? html`<p class="note">${notes}</p>` : nothing}`;
  }

  #pointTools(): Content {
    const { selectedRow: row, scene, text, inGesture } = this.snapshot;
    if (row === null || scene.view.locked || inGesture) return nothing;
    const remove = (): void => {
      deletePoint(this.snapshot, row);
      this.querySelector<HTMLElement>(".layers")?.focus({ preventScroll: true });
    };
    return html`<div class="point-tools" role="group" aria-label=${text.point(row + 1)}>
      <button type="button" class="once" @click=${remove}>${text.delete}</button>
      <button type="button" @click=${(): void => holdOutPoint(this.snapshot, row)}>
        ${isHeldOut(scene.data, row) ? text.putBack : text.holdOut}
      </button>
    </div>`;
  }
}

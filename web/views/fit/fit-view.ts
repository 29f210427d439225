import { html, nothing, type TemplateResult } from "lit";
import { isHeldOut, pointAt } from "../../scene/points.ts";
import { shorten } from "../column-names.ts";
import { iconButton } from "../icons.ts";
import { formatCount } from "../numbers.ts";
import type { Size } from "../plot/axes-canvas.ts";
import { columnAxis } from "../plot/axis.ts";
import { ChartView } from "../plot/chart-view.ts";
import { type Area, clamp } from "../plot/interval.ts";
import type { Pen, Pixel } from "../plot/pen.ts";
import type { Layer, Picture } from "../plot/plot.ts";
import type { Grip } from "../plot/pointer.ts";
import { canEditPoints, deletePoint, holdOutPoint } from "../points.ts";
import type { Content } from "../view.ts";
import { Agreement } from "./agreement-picture.ts";
import { FitArea, zoomed } from "./area.ts";
import { dotRadius, drawCloud, drawLifted, type Lifted, nearestRow } from "./cloud.ts";
import { drawBest, drawMoving } from "./curve-picture.ts";
import { type Density, density, drawDensity, MAX_DOTS } from "./density.ts";
import { bestEquation, equations } from "./equations.ts";
import { backgroundGrip, lineGrip, pointGrip } from "./grips.ts";
import { pressOnPoints } from "./keys.ts";
import { notesOn } from "./notes.ts";

/** Two presses about double the scale. */
const ZOOM_STEP = 1.5;
/** A wheel that has rested this long has ended its gesture. */
const WHEEL_REST_MS = 300;

export class FitView extends ChartView {
  readonly #area = new FitArea();
  #agreement: Agreement | null = null;
  #lifted: Lifted | null = null;
  #selectedAt: Pixel | null = null;
  #wheelRest = 0;

  protected override picture(size: Size): Picture {
    const { snapshot } = this;
    const { data } = snapshot.scene;
    const area = this.#area.of(snapshot.scene, snapshot.inGesture);
    const lifted = this.#lifted;
    if (data.x.length === 1) this.#agreement = null;
    else if (this.#agreement?.data !== data) this.#agreement = new Agreement(data);
    const agreement = this.#agreement;

    const yLabel = data.labels[data.x.length];
    const [across, up] = agreement
      ? [snapshot.text.actual, snapshot.text.predicted].map((title) => ({
          ...yLabel,
          name: title(shorten(yLabel.name)),
        }))
      : data.labels;
    const best: Layer = {
      key: [data, snapshot.result?.problemId, snapshot.estimate, snapshot.text, lifted],
      paint: (pen) => {
        if (lifted) drawLifted(pen, data, lifted);
        if (agreement) agreement.drawStill(pen, snapshot);
        else drawBest(pen, snapshot);
      },
    };
    return {
      axes: { x: columnAxis(across, area.x), y: columnAxis(up, area.y) },
      layers: [this.#points(area, size), best],
      moving: (pen) => {
        if (this.current && agreement) agreement.drawMoving(pen, snapshot, this.current, this.chosen);
        else if (this.current) drawMoving(pen, snapshot, this.current);
        this.#drawSelection(pen);
      },
    };
  }

  /** The layer of points. It leaves out the one being dragged, so that it need not be painted again until the drop. */
  #points(area: Area, size: Size): Layer {
    const { scene, palette, inGesture } = this.snapshot;
    const { data } = scene;
    const { x, y } = data;
    const lifted = this.#lifted?.row ?? -1;
    const task = this.task<Density>("density");
    if (x.length > 1 || y.length <= MAX_DOTS) {
      task.clear();
      return {
        key: [lifted < 0 ? data : lifted],
        paint: (pen) => x.length === 1 && drawCloud(pen, { x: x[0], y }, data, palette.ink, lifted),
      };
    }
    const key = [x[0], y, ...area.x, ...area.y, size, palette];
    if (lifted < 0)
      task.start(key, () => density(x[0], y, area, size, palette.muted), { finishFirst: inGesture });
    const { value } = task;
    return { key: [value], paint: (pen) => value && drawDensity(pen, value) };
  }

  #drawSelection(pen: Pen): void {
    const { selectedRow, scene, result } = this.snapshot;
    if (selectedRow === null) return;
    const values = pointAt(scene.data, selectedRow);
    const y = values.pop() as number;
    const predicted = (): number =>
      result && this.state
        ? result.predict(
            this.state.position,
            values.map((value) => Float64Array.of(value)),
          )[0]
        : Number.NaN;
    const at = this.#agreement ? pen.pixel(y, predicted()) : pen.pixel(values[0], y);
    pen.dot(at, dotRadius(scene.data.y.length) + 5, { stroke: pen.palette.warning, width: 2.5 });

    this.#selectedAt = at;
    this.#placePointTools();
  }

  override updated(): void {
    super.updated();
    this.classList.toggle("tall", this.querySelector(".long") !== null);
    this.#placePointTools();
  }

  #placePointTools(): void {
    const buttons = this.querySelector<HTMLElement>(".point-tools");
    const [pen, at] = [buttons && this.pen, this.#selectedAt];
    if (!buttons || !pen || !at) return;
    const { left, right, top } = pen.box;
    buttons.hidden = !pen.shows(at);
    buttons.style.left = `${clamp(at[0], [left + 70, right - 90])}px`;
    buttons.style.top = `${at[1] - 52 > top ? at[1] - 52 : at[1] + 18}px`;
  }

  protected override grab(pen: Pen, at: Pixel, reach: number): Grip {
    const { snapshot, state } = this;
    const { x, y } = snapshot.scene.data;
    const cloud = this.#agreement
      ? snapshot.result && state && this.#agreement.cloud(snapshot.result, state.position)
      : { x: x[0], y };
    const row = cloud ? nearestRow(pen, cloud, at, reach) : null;
    if (row !== null)
      return pointGrip(pen, snapshot, row, at, (point) => {
        this.#lifted = point;
        this.refresh();
      });
    return (state && lineGrip(pen, snapshot, state.position, at, reach)) ?? backgroundGrip(pen, snapshot, at);
  }

  protected override press(pen: Pen, event: KeyboardEvent): boolean {
    if (event.key === "+" || event.key === "=") this.#zoom(1 / ZOOM_STEP);
    else if (event.key === "-") this.#zoom(ZOOM_STEP);
    else if (event.key === "0") this.#fitToData();
    else return pressOnPoints(pen, this.snapshot, event);
    return true;
  }

  #zoom(factor: number): void {
    if (this.pen) this.set({ zoom: zoomed(this.pen.area, factor) });
  }

  #fitToData(): void {
    this.#area.refit();
    this.set({ zoom: null });
    this.refresh();
  }

  /** A bare wheel scrolls the page. With Ctrl, which is also how a touchpad's pinch arrives, it zooms. */
  readonly #wheel = {
    passive: false,
    handleEvent: (event: WheelEvent): void => {
      if (!this.pen || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      const factor = Math.exp(clamp(event.deltaY, [-30, 30]) / 150);
      this.set(
        { zoom: zoomed(this.pen.area, factor, this.pen.value([event.offsetX, event.offsetY])) },
        { gesture: true },
      );
      clearTimeout(this.#wheelRest);
      this.#wheelRest = window.setTimeout(this.snapshot.actions.endGesture, WHEEL_REST_MS);
    },
  };

  override firstUpdated(): void {
    this.querySelector(".layers")?.addEventListener("wheel", this.#wheel as EventListenerObject, this.#wheel);
  }

  override render(): TemplateResult {
    const { text, scene } = this.snapshot;
    const editable = canEditPoints(this.snapshot);
    const best = bestEquation(this.snapshot);
    const notes = notesOn(this.snapshot);
    const tools = html`${editable ? html`<span class="hint">${text.fitHint}</span>` : nothing}
      ${iconButton("plus", text.zoomIn, () => this.#zoom(1 / ZOOM_STEP))}
      ${iconButton("minus", text.zoomOut, () => this.#zoom(ZOOM_STEP))}
      ${iconButton("frame", text.fitToData, () => this.#fitToData())}`;
    const empty =
      scene.data.y.length === 0 &&
      html`<p class="empty">${editable ? text.noPointsClick : text.noPoints}</p>`;

    return html`${this.heading(text.panels.fit, tools)}
      ${this.chart(
        {
          alternative: text.fitAlternative(
            formatCount(scene.data.y.length),
            this.snapshot.estimate ? text.sampleFit : text.bestFit,
            best,
          ),
          keys: editable ? text.fitKeys : text.fitKeysLocked,
        },
        empty || this.#pointTools(),
      )}
      ${equations(this.snapshot, best, this.chosen, this.state)}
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

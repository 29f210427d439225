import { range } from "d3-array";
import { html, nothing, type TemplateResult } from "lit";
import { clearPoints } from "../../scene/points.ts";
import { type Control, chosenRun, PANELS } from "../../scene/scene.ts";
import { LIMITS } from "../../solver/limits.ts";
import { iconButton } from "../icons.ts";
import { formatCount } from "../numbers.ts";
import { type Content, View } from "../view.ts";
import { field, fieldSelect } from "./field.ts";
import { button, checkbox, chips } from "./inputs.ts";
import { moreFields } from "./more.ts";
import { runTabs, startRace } from "./race.ts";
import { rateControl } from "./rate.ts";
import { errorAt } from "./refusal.ts";

/** The column of controls. */
export class ControlsView extends View {
  /** The folds that are open. A closed one is not rendered, so it costs nothing while a point is dragged. */
  readonly #open = new Set<string>();

  #hadFocus = false;

  override willUpdate(): void {
    this.#hadFocus = this.matches(":focus-within");
  }

  /** Starting or ending a race removes the button that was pressed, so the focus moves to its replacement. */
  override updated(): void {
    if (!this.#hadFocus || this.matches(":focus-within")) return;
    this.querySelector<HTMLElement>(".tab[aria-pressed=true], .start-race")?.focus();
  }

  override render(): TemplateResult {
    const { snapshot } = this;
    const { text, scene } = snapshot;
    const { run } = this;
    const shown = (control: Control, content: () => Content): Content =>
      scene.view.controls.includes(control) ? content() : nothing;
    const group = (title: string, content: Content): Content =>
      html`<div class="group" role="group" aria-label=${title}><h3>${title}</h3>${content}</div>`;

    return html`${shown("data", () => this.#data())}
    ${shown("model", () => group(text.model, [this.#degree(), field(snapshot, "loss")]))}
    ${scene.runs.length > 1 ? shown("race", () => html`<div class="group">${runTabs(snapshot, run)}</div>`) : nothing}
    ${shown("rate", () => group(text.fields.rate, rateControl(snapshot, run)))}
    ${shown("method", () => html`<div class="group">${field(snapshot, "method")}${this.#scaling()}</div>`)}
    ${shown("panels", () =>
      group(
        text.show,
        chips(text.site.panels, PANELS, text.panels, scene.view.panels, (panels) => this.set({ panels })),
      ),
    )}
    ${shown("more", () => html`<div class="group">${this.#fold("more", text.more, () => moreFields(snapshot, run?.settings))}</div>`)}
    ${scene.runs.length === 1 ? shown("race", () => html`<div class="group">${startRace(snapshot)}</div>`) : nothing}`;
  }

  #fold(name: string, title: string, content: () => Content): TemplateResult {
    const toggle = (event: Event): void => {
      if ((event.target as HTMLDetailsElement).open) this.#open.add(name);
      else this.#open.delete(name);
      this.refresh();
    };
    return html`<details .open=${this.#open.has(name)} @toggle=${toggle}>
      <summary>${title}</summary>
      <div class="fields">${this.#open.has(name) ? content() : nothing}</div>
    </details>`;
  }

  #data(): TemplateResult {
    const { snapshot } = this;
    const { scene, result, text, actions } = snapshot;
    const skipped = result?.best.rowsSkipped ?? 0;
    const held = scene.data.heldOut.length;
    const counts = [
      text.pointCount(scene.data.y.length, formatCount(scene.data.y.length)),
      skipped ? text.leftOutCount(formatCount(skipped)) : "",
      held ? text.heldOutCount(formatCount(held)) : "",
    ];
    const openFile = (event: Event): void => {
      const input = event.target as HTMLInputElement;
      if (input.files?.length) actions.open(input.files[0]);
      // Otherwise, choosing the same file again would fire no change.
      input.value = "";
    };
    const sources = html`<div class="row fill">
        ${button(text.openFile, () => this.querySelector<HTMLElement>("input[type=file]")?.click())}
        ${button(text.paste, () => actions.open(""))} ${button(text.clear, () => actions.replaceData(clearPoints(scene.data)))}
        <input type="file" hidden @change=${openFile} />
      </div>
      ${this.#fold("generate", text.generate, () => html`<downhill-generator class="fields" .store=${this.store}></downhill-generator>`)}`;

    return html`<div class="group" role="group" aria-label=${text.data}>
      <div class="row">
        <h3>${text.data}</h3>
        <span class="note grow">${counts.filter(Boolean).join(text.comma)}</span>
        ${iconButton("undo", text.undo, actions.undo, snapshot.canUndo)} ${iconButton("redo", text.redo, actions.redo, snapshot.canRedo)}
      </div>
      ${scene.view.locked ? nothing : sources}
      ${this.#fold(
        "predict",
        text.predict,
        () => html`<downhill-prediction class="fields" .store=${this.store}></downhill-prediction>`,
      )}
    </div>`;
  }

  #degree(): Content {
    const { scene, text } = this.snapshot;
    if (scene.data.x.length > 1) return nothing;
    const degrees = range(1, LIMITS.degree + 1).map(
      (degree) => [String(degree), text.degree(degree)] as const,
    );
    return fieldSelect(this.snapshot, "degree", degrees);
  }

  #scaling(): Content {
    const { scene, text, actions } = this.snapshot;
    const { scaling } = chosenRun(scene);
    const change = (checked: boolean): void => actions.setField("scaling", checked ? "standardize" : "none");
    return [
      checkbox(
        scaling === "whiten" ? text.standardizeAndWhiten : text.cures.standardize,
        scaling !== "none",
        change,
      ),
      errorAt(this.snapshot, "scaling"),
    ];
  }
}

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { SPACE_OF } from "../../solver/catalog.ts";
import type { State, WorkedStep } from "../../solver/types.ts";
import { shorten } from "../column-names.ts";
import { button } from "../controls/inputs.ts";
import { parameterNames } from "../notation.ts";
import { formatCount, formatNumber } from "../numbers.ts";
import type { Result, RunResult } from "../snapshot.ts";
import { halfNote } from "../status/verdict-text.ts";
import { isAtEnd, timelineOf } from "../timeline.ts";
import { type Content, View } from "../view.ts";
import { numericUpdate, symbolicUpdate } from "./formulas.ts";
import { milestones } from "./milestones.ts";

/** Every cell changes on every frame, so the table of rows is kept to about this many. */
const MAX_CELLS = 120;

const cells = (values: readonly number[], digits = 4): TemplateResult[] =>
  values.map((value) => html`<td>${formatNumber(value, digits)}</td>`);

/** The arithmetic of the step about to be taken, and the run's history as a table. */
export class StepView extends View {
  protected override readonly followsPlayhead = true;
  #showHistory = false;

  override render(): TemplateResult {
    const { result, text } = this.snapshot;
    const { run, state } = this;
    const worked = this.current?.worked;
    const tab = (label: string, history: boolean): TemplateResult => {
      const show = (): void => {
        this.#showHistory = history;
        this.refresh();
      };
      return html`<button type="button" aria-pressed=${this.#showHistory === history} @click=${show}>${label}</button>`;
    };
    const ended = isAtEnd(run, state);
    const title =
      !state || this.#showHistory
        ? ""
        : ended
          ? text.stepNotTaken
          : text.stepFromTo(formatCount(state.step), formatCount(state.step + 1));
    let content: Content = nothing;
    if (result && run && this.#showHistory) content = this.#history(result, run);
    else if (result && run && worked) content = this.#arithmetic(result, run, worked);

    return html`${this.heading(
      text.panels.step,
      html`<span class="reading">${title}</span><div class="chips">${tab(text.arithmetic, false)}${tab(text.history, true)}</div>`,
    )}
      <div class="scroller grow" role="group" aria-label=${text.panels.step} tabindex="0">${content}</div>`;
  }

  #arithmetic(result: Result, { settings }: RunResult, worked: WorkedStep): TemplateResult {
    const { text, scene, actions, selectedRow } = this.snapshot;
    const { method, scaling } = result.scene.runs[this.chosen];
    const { model, data } = result.scene;
    const names = parameterNames(result.best, scene, SPACE_OF[scaling]);
    const symbol = scene.view.notation === "theta" ? "θ" : "w";
    const rows = worked.rows.slice(0, Math.max(3, MAX_CELLS / (names.length + 4)));
    const notes = [
      text.stepLegend,
      text.spaceNotes[SPACE_OF[scaling]],
      model.loss === "squared" ? halfNote(text, method) : "",
    ];

    return html`<div class="worked">
      <div class="formulas">
        <div class="symbols">${guard([method, model, symbol], () => symbolicUpdate(method, model, symbol))}</div>
        ${numericUpdate(method, settings, worked, names)}
        <p class="note">${text.sentences(...notes)}</p>
      </div>
      <table>
        <thead><tr>
          <th>${text.row}</th><th>${shorten(data.labels[data.x.length].name)}</th><th>${text.prediction}</th><th>${text.residual}</th>
          ${names.map((name) => html`<th>${text.shareOf(name)}</th>`)}
        </tr></thead>
        <tbody>${rows.map(
          ({ row, prediction, residual, share }) =>
            html`<tr class=${row === selectedRow ? "selected" : ""} @click=${(): void => actions.select(row)}>
              <th scope="row">${row + 1}</th>${cells([data.y[row], prediction, residual, ...share])}
            </tr>`,
        )}</tbody>
        <tfoot><tr>
          <th scope="row" colspan="4">
            ${rows.length < worked.rowCount ? text.gradientOfAll(formatCount(worked.rowCount)) : text.gradientTotal}
            ${model.ridge > 0 ? text.withRidge : ""}
          </th>
          ${cells(worked.gradient)}
        </tr></tfoot>
      </table>
    </div>`;
  }

  #history(result: Result, run: RunResult): TemplateResult {
    const { text, scene, actions, queries } = this.snapshot;
    const task = this.task<State[]>("milestones");
    if (run.verdict === "running") task.clear();
    else task.start([run.id], () => milestones(queries, run));
    const states = task.progress === null ? (task.value ?? []) : [];
    const goTo = (step: number) => (): void =>
      actions.seek(timelineOf(result, scene.view).tickOf(this.chosen, step));

    return html`<table class="history">
      <thead><tr>${[text.step, ...parameterNames(result.best, scene), text.costJ].map((heading) => html`<th>${heading}</th>`)}</tr></thead>
      <tbody>${states.map(
        ({ step, position, cost }) => html`<tr class=${step === this.state?.step ? "selected" : ""}>
          <th scope="row">${button(formatCount(step), goTo(step), "quiet")}</th>${cells([...position.raw, cost], 7)}
        </tr>`,
      )}</tbody>
    </table>`;
  }
}

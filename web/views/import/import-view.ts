import { html, nothing, type PropertyDeclarations, type TemplateResult } from "lit";
import { describeError } from "../../locales/errors.ts";
import { dataFromTable } from "../../scene/data.ts";
import { guessColumns } from "../../table/guess.ts";
import { reading } from "../../table/read.ts";
import type { ReadOptions, Table } from "../../table/types.ts";
import { button, errorLine } from "../controls/inputs.ts";
import { formatCount } from "../numbers.ts";
import { type Content, View } from "../view.ts";
import { type Choice, columnPicker } from "./column-picker.ts";
import { formatForm } from "./format-form.ts";
import { columnName, findLeftOut, type LeftOut } from "./left-out.ts";

/** A text box would freeze on more than this, so a longer paste goes straight to the preview. */
const MAX_EDITABLE = 100_000;

export interface ImportSource {
  readonly name: string | null;
  readonly content: string | Uint8Array;
}

/** The preview of a file or a paste. It fires `close` when it is done with, and changes nothing until accepted. */
export class ImportView extends View {
  static override properties: PropertyDeclarations = { source: { attribute: false } };

  declare source: ImportSource;
  #typed: string | null = null;
  #options: ReadOptions = {};
  #picked: { columns: string; choice: Choice } | null = null;
  #refusal: unknown = null;

  get #dialog(): HTMLDialogElement {
    return this.querySelector("dialog") as HTMLDialogElement;
  }

  override updated(): void {
    if (!this.hasAttribute("opened")) this.#dialog.showModal();
    this.toggleAttribute("opened", true);
  }

  /** The reader's own choice outlives a change of format that leaves the columns as they were. */
  #choiceFor(table: Table): Choice {
    const columns = JSON.stringify(table.columns.map(({ name }) => name));
    if (this.#picked?.columns !== columns) this.#picked = { columns, choice: guessColumns(table) };
    return this.#picked.choice;
  }

  #accept(table: Table): void {
    try {
      this.lab.actions.replaceData(dataFromTable(table, this.#choiceFor(table)));
      this.#dialog.close();
    } catch (error) {
      this.#refusal = error;
      this.refresh();
    }
  }

  override render(): TemplateResult {
    const { text } = this.lab;
    const { name } = this.source;
    const content = this.#typed ?? this.source.content;
    const task = this.task<Table>("table");
    if (content === "") task.clear();
    else task.want([content, this.#options], () => reading(content, this.#options));
    const table = task.progress === null && !task.error ? task.value : null;
    const error = task.error ?? this.#refusal;
    const reformat = (options: ReadOptions): void => {
      this.#options = options;
      this.refresh();
    };

    return html`<dialog aria-labelledby="import-title" @close=${(): unknown => this.dispatchEvent(new Event("close"))}>
      <h2 id="import-title">${name ?? text.pasteTitle}</h2>
      ${typeof content === "string" && content.length <= MAX_EDITABLE ? this.#pasteBox(content) : nothing}
      ${task.progress === null ? nothing : html`<progress aria-label=${text.working} value=${task.progress}></progress>`}
      ${errorLine(error ? describeError(text, error) : null)} ${table ? this.#preview(table) : nothing}
      ${content === "" ? nothing : formatForm(text, this.#options, table?.format, typeof content !== "string", reformat)}
      <div class="row end">
        ${button(text.cancel, () => this.#dialog.close())}
        <button type="button" class="primary" ?autofocus=${content !== ""} aria-disabled=${!table}
          @click=${(): unknown => table && this.#accept(table)}>${text.useData}</button>
      </div>
    </dialog>`;
  }

  #pasteBox(content: string): TemplateResult {
    const { text } = this.lab;
    const type = (event: Event): void => {
      this.#typed = (event.target as HTMLTextAreaElement).value;
      this.refresh();
    };
    const paste = (event: ClipboardEvent): void => {
      const pasted = event.clipboardData?.getData("text/plain") ?? "";
      if (pasted.length <= MAX_EDITABLE) return;
      event.preventDefault();
      this.#typed = pasted;
      this.refresh();
    };
    return html`<textarea rows="5" spellcheck="false" aria-label=${text.pasteTitle} placeholder=${text.pasteHint}
      .value=${content} @input=${type} @paste=${paste}></textarea>`;
  }

  #preview(table: Table): Content {
    const { text } = this.lab;
    const choice = this.#choiceFor(table);
    const choose = (next: Choice): void => {
      if (this.#picked) this.#picked.choice = next;
      this.#refusal = null;
      this.refresh();
    };
    const task = this.task<LeftOut>("left out");
    task.want([table, choice, text], () => findLeftOut(text, table, [...choice.x, choice.y]));
    const leftOut = task.progress === null ? task.value : null;
    const rows = table.columns[0].values.length;
    const named = (index: number): string => columnName(text, table, index);
    const skipped = table.skipped.map((place) => text.lineHolds(place.line, place.text));
    const features = choice.x.map(named).join(text.comma) || text.rowNumber;

    return html`<p>${text.importSummary(named(choice.y), features, formatCount(rows - (leftOut?.count ?? 0)))}</p>
      ${columnPicker(text, table, choice, choose)}
      ${table.textColumns.length ? html`<p class="note">${text.textColumns(table.textColumns.slice(0, 20).join(text.comma))}</p>` : nothing}
      ${listing(text.rowsLeftOut(formatCount(leftOut?.count ?? 0)), leftOut?.reasons ?? [])}
      ${listing(text.linesSkipped(formatCount(skipped.length)), skipped)}`;
  }
}

function listing(summary: string, items: string[]): Content {
  if (!items.length) return nothing;
  return html`<details>
    <summary>${summary}</summary>
    <ul class="scroller reasons" tabindex="0">${items.map((item) => html`<li>${item}</li>`)}</ul>
  </details>`;
}

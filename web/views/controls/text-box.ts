/**
 * A text box shows the scene's value, or is marked as not applied: dashed while it holds a draft, and with a
 * message where what was typed has been refused. Numbers go in text boxes too, since a number input drops what it
 * cannot read, and then no message could name it.
 */
import { html, noChange, nothing, type TemplateResult } from "lit";
import { Directive, directive, type PropertyPart } from "lit/directive.js";

export interface TextBox {
  readonly label: string;
  readonly value: string;
  readonly placeholder?: string;
  readonly inputMode?: "decimal";
  /** Shown in place of the value. `errorId` is that of the message that says why. */
  readonly refused?: { readonly typed: string; readonly errorId: string; dismiss(): void };
  commit(typed: string): void;
}

/** What is being typed and has not been applied. Only one box has the keyboard. */
let draft: { readonly input: HTMLInputElement; commit(typed: string): void } | null = null;

/**
 * A tapped button or slider does not take the focus on every device, but what was typed must count before it acts.
 * A tap fires "mousedown" just before its click, which is too late for a new layout to move the button away.
 */
const OTHER_USES = ["mousedown", "input"];

function endDraft(): void {
  draft?.input.classList.remove("draft");
  draft = null;
  for (const use of OTHER_USES) document.removeEventListener(use, applyIfElsewhere, true);
}

export function applyDraft(): void {
  const typed = draft;
  endDraft();
  typed?.commit(typed.input.value);
}

function applyIfElsewhere(event: Event): void {
  if (draft && !event.composedPath().includes(draft.input)) applyDraft();
}

/** Sets a box's text whatever it holds now, unless that is a draft. */
const unlessDraft = directive(
  class extends Directive {
    render(_text: string): unknown {
      return noChange;
    }

    override update({ element }: PropertyPart, [text]: [string]): unknown {
      const input = element as HTMLInputElement;
      if (input === draft?.input || input.value === text) return noChange;
      const selected = input.selectionStart === 0 && input.selectionEnd === input.value.length;
      input.value = text;
      // Setting the value drops the selection, and the next key should still replace the text.
      if (selected && input.matches(":focus")) input.select();
      return noChange;
    }
  },
);

export function textBox({ label, value, placeholder, inputMode, refused, commit }: TextBox): TemplateResult {
  const type = ({ target }: Event): void => {
    if (draft?.input !== target) applyDraft();
    draft = { input: target as HTMLInputElement, commit };
    draft.input.classList.add("draft");
    for (const use of OTHER_USES) document.addEventListener(use, applyIfElsewhere, true);
  };
  const press = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === "Enter") applyDraft();
    const undoing = (event.ctrlKey || event.metaKey) && event.key === "z";
    if (!(event.key === "Escape" || undoing) || !(draft || refused)) return;
    // The key is used up: it closes no dialog, and undoes no edit.
    event.preventDefault();
    endDraft();
    (event.target as HTMLInputElement).value = value;
    refused?.dismiss();
  };
  return html`<input type="text" autocomplete="off" spellcheck="false" inputmode=${inputMode ?? nothing}
    aria-label=${label} placeholder=${placeholder ?? nothing} .value=${unlessDraft(refused?.typed ?? value)}
    aria-invalid=${refused ? "true" : nothing} aria-describedby=${refused?.errorId ?? nothing}
    @input=${type} @keydown=${press} @change=${applyDraft} @blur=${applyDraft} />`;
}

import { html, nothing, type TemplateResult } from "lit";
import { clearPoints } from "../../scene/points.ts";
import { formatCount } from "../numbers.ts";
import type { Store } from "../store.ts";
import type { Content, View } from "../view.ts";
import { button } from "./inputs.ts";

type Form = "generate" | "predict";

interface Folds {
  readonly open: string | null;
  unfold(name: string | null): void;
  /** Closes the whole menu. */
  close(): void;
}

/** Where points come from, and what the fit predicts for new ones. */
export function dataMenu(store: Store, forms: Record<Form, View>, { open, unfold, close }: Folds): Content {
  const { scene, result, text, actions } = store.snapshot;
  const skipped = result?.best.rowsSkipped ?? 0;
  const held = scene.data.heldOut.length;
  const counts = [
    text.pointCount(scene.data.y.length, formatCount(scene.data.y.length)),
    skipped ? text.leftOutCount(formatCount(skipped)) : "",
    held ? text.heldOutCount(formatCount(held)) : "",
  ];
  const closing = (act: () => void) => (): void => {
    close();
    act();
  };
  const chooseFile = (): void => {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.onchange = (): unknown => input.files?.length && actions.open(input.files[0]);
    input.click();
  };
  const fold = (name: Form): TemplateResult =>
    html`<button type="button" class="quiet fold" aria-expanded=${open === name}
        @click=${(): void => unfold(open === name ? null : name)}>${text[name]}</button>
      ${open === name ? Object.assign(forms[name], { store, className: "fields" }) : nothing}`;
  const sources = html`<div class="row fill">
      ${button(text.openFile, closing(chooseFile))} ${button(
        text.paste,
        closing(() => actions.open("")),
      )}
      ${button(
        text.clear,
        closing(() => actions.replaceData(clearPoints(scene.data))),
      )}
    </div>
    ${fold("generate")}`;

  return html`<p class="note">${counts.filter(Boolean).join(text.comma)}</p>
    ${scene.view.locked ? nothing : sources}
    ${fold("predict")}`;
}

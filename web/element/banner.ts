import { html, nothing, type TemplateResult } from "lit";
import { describeError } from "../locales/errors.ts";
import type { Text } from "../locales/index.ts";
import { button } from "../views/controls/inputs.ts";
import { iconButton } from "../views/icons.ts";

/** A message above the panels. One that the reader caused can be dismissed. */
export function errorBanner(text: Text, error: unknown, dismiss?: () => void): TemplateResult {
  return html`<div class="banner" role="alert">
    <p>${describeError(text, error)}</p>
    ${dismiss ? iconButton("close", text.dismiss, dismiss) : nothing}
  </div>`;
}

/** It floats over the panels, and fades in only once the wait is long enough to notice. */
export function progressBanner(
  text: Text,
  progress: number | null,
  cancel: (() => void) | null,
): TemplateResult {
  return html`<div class="waiting">
    <span>${text.working}</span>
    <progress aria-label=${text.working} value=${progress ?? nothing}></progress>
    ${cancel ? button(text.cancel, cancel) : nothing}
  </div>`;
}

export function cancelledBanner(text: Text, resume: () => void): TemplateResult {
  return html`<div class="waiting"><span>${text.cancelled}</span>${button(text.resume, resume)}</div>`;
}

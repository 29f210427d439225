import { html, type TemplateResult } from "lit";

const PATHS = {
  play: "M5 3l8 5-8 5z",
  pause: "M4.5 3h2v10h-2zM9.5 3h2v10h-2z",
  reset: "M3 8a5 5 0 1 0 1.6-3.7L3 5.8M3 2.5v3.3h3.3",
  back: "M10 3.5L5.5 8l4.5 4.5",
  forward: "M6 3.5L10.5 8 6 12.5",
  end: "M4 3.5L8.5 8 4 12.5M12 3.5v9",
  list: "M3 4h10M3 8h10M3 12h10",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  home: "M2.5 8L8 3l5.5 5M4 7v6h8V7",
  more: "M3 8h.1M8 8h.1M13 8h.1",
  grow: "M9.5 3H13v3.5M13 3L9 7M6.5 13H3V9.5M3 13l4-4",
  shrink: "M12.5 7H9V3.5M9 7l4-4M3.5 9H7v3.5M7 9l-4 4",
  options: "M2.5 5h11M2.5 11h11M10.5 3v4M5.5 9v4",
  close: "M4 4l8 8M12 4l-8 8",
};

export type Icon = keyof typeof PATHS;

export function icon(name: Icon): TemplateResult {
  return html`<svg class="icon ${name}" viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}

/** A button that cannot act stays focusable, since disabling it would drop the keyboard's focus. */
export function iconButton(
  name: Icon,
  label: string,
  press: () => void,
  enabled = true,
  kind = "",
): TemplateResult {
  return html`<button type="button" class="quiet square ${kind}" title=${label} aria-label=${label}
    aria-disabled=${!enabled} @click=${(): unknown => enabled && press()}>${icon(name)}</button>`;
}

/** A double click on it removes one thing, though the next has by then slid under the pointer. */
export const removeButton = (label: string, press: () => void): TemplateResult =>
  iconButton("close", label, press, true, "once");

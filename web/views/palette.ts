import { html, type TemplateResult } from "lit";

/** The stylesheet's colours, for canvases. */
const NAMES = [
  "ink",
  "muted",
  "grid",
  "surface",
  "contour",
  "warning",
  "run1",
  "run2",
  "run3",
  "run4",
] as const;

export type Palette = Readonly<Record<(typeof NAMES)[number], string>>;

export const runColour = (palette: Palette, index: number): string =>
  [palette.run1, palette.run2, palette.run3, palette.run4][index];

/** Runs differ in their dashes and their numbers too, so that colour is never the only cue. */
export const RUN_DASHES: readonly (readonly number[])[] = [[], [10, 3], [2, 3], [10, 3, 2, 3]];

/**
 * Hidden elements that wear the colours, which is how the browser is made to resolve them.
 * Each has a brief transition, so `changed` hears of any new theme, whoever set it and however.
 */
export function paletteProbes(changed: () => void): TemplateResult {
  return html`<div class="probes" aria-hidden="true" @transitionend=${changed}>
    ${NAMES.map((name) => html`<i .style=${`color: var(--${name})`}></i>`)}
  </div>`;
}

export function readPalette(root: ParentNode): Palette {
  const probes = root.querySelectorAll(".probes > i");
  return Object.fromEntries(
    NAMES.map((name, index) => [name, getComputedStyle(probes[index]).color]),
  ) as Palette;
}

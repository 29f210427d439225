import { color } from "chart.js/helpers";
import { range } from "d3-array";
import { html, type TemplateResult } from "lit";
import { sameValue } from "../scene/fields.ts";
import type { RunConfig } from "../scene/scene.ts";

/** The stylesheet's colours, for canvases. */
const NAMES = [
  "ink",
  "muted",
  "grid",
  "surface",
  "contour",
  "isoline",
  "warning",
  "run1",
  "run2",
  "run3",
  "run4",
  "ramp1",
  "ramp2",
  "ramp3",
  "ramp4",
  "ramp5",
] as const;

type Colours = Readonly<Record<(typeof NAMES)[number], string>>;

export interface Palette extends Colours {
  /** Each run's number, which picks its colour and its dashes. */
  readonly runs?: readonly number[];
}

export const runNumber = ({ runs }: Palette, index: number): number => runs?.[index] ?? index + 1;

export const runColour = (palette: Palette, index: number): string =>
  [palette.run1, palette.run2, palette.run3, palette.run4][runNumber(palette, index) - 1];

/** Runs differ in their dashes and their numbers too, so that colour is never the only cue. */
export const RUN_DASHES: readonly (readonly number[])[] = [[], [11, 4], [4, 3], [11, 3, 3, 3]];

export const runDashes = (palette: Palette, index: number): readonly number[] =>
  RUN_DASHES[runNumber(palette, index) - 1];

const RUN_SHAPES = ["circle", "triangle", "rect", "rectRot"] as const;

/** For a run that is drawn as points. */
export const runShape = (palette: Palette, index: number): (typeof RUN_SHAPES)[number] =>
  RUN_SHAPES[runNumber(palette, index) - 1];

/** `count` shades for the landscape, from the lowest cost to the highest. An author's contour colour replaces the ramp. */
export function ramp(palette: Palette, count: number): string[] {
  const { ramp1, ramp2, ramp3, ramp4, ramp5, contour, surface } = palette;
  const stops = color(contour).rgb?.a ? [surface, contour] : [ramp1, ramp2, ramp3, ramp4, ramp5];
  return range(count).map((shade) => {
    // The outer bands are by far the widest, so the ramp lingers at its bright end.
    const along = (shade / (count - 1)) ** 1.35 * (stops.length - 1);
    const stop = Math.min(Math.floor(along), stops.length - 2);
    return (
      color(stops[stop + 1])
        .mix(color(stops[stop]), along - stop)
        .rgbString() ?? contour
    );
  });
}

/** Adds the runs' numbers. Returns `last` if nothing differs, so that charts need not be painted again. */
export function forRuns(colours: Palette, runs: readonly RunConfig[], last: Palette | undefined): Palette {
  const palette = { ...colours, runs: runs.map(({ number }) => number) };
  return last && sameValue(palette, last) ? last : palette;
}

/**
 * Hidden elements, one in each colour, from whose computed styles the resolved colours are read.
 * Each has a brief transition, so `changed` hears of any new theme, whoever set it and however.
 */
export function paletteProbes(changed: () => void): TemplateResult {
  return html`<div class="probes unseen" aria-hidden="true" @transitionend=${changed}>
    ${NAMES.map((name) => html`<i .style=${`color: var(--${name})`}></i>`)}
  </div>`;
}

export function readPalette(root: ParentNode): Palette {
  const probes = root.querySelectorAll(".probes > i");
  return Object.fromEntries(
    NAMES.map((name, index) => [name, getComputedStyle(probes[index]).color]),
  ) as Colours;
}

import type { ChartOptions } from "chart.js";
import type { Palette } from "../palette.ts";
import type { Picture, Size, Tip } from "./picture.ts";
import { scaleOptions } from "./scale.ts";

/** Chart.js's options for a picture's axes. `tip` is asked whenever the tooltip needs words. */
export function chartOptions(
  { x, y }: Picture,
  palette: Palette,
  { font, pixelRatio }: Size,
  tip: () => Tip | null,
): ChartOptions {
  const ems = (count: number): number => Math.round(count * font.size);
  const padding = {
    top: ems(y.title ? 1.8 : 0.6),
    left: ems(y.hidden ? 0.7 : 0),
    right: ems(x.hidden ? 0.7 : 1),
    bottom: ems(x.hidden ? 0.7 : x.inlineTitle ? 0 : 1.1),
  };
  return {
    responsive: false,
    animation: false,
    events: [],
    devicePixelRatio: pixelRatio,
    font,
    layout: { autoPadding: false, padding },
    scales: { x: scaleOptions(x, palette, font), y: scaleOptions(y, palette, font) },
    plugins: {
      tooltip: {
        backgroundColor: palette.ink,
        titleColor: palette.surface,
        bodyColor: palette.surface,
        titleFont: { ...font, weight: 600 },
        bodyFont: font,
        titleMarginBottom: 3,
        padding: ems(0.55),
        caretPadding: ems(0.8),
        displayColors: false,
        callbacks: { title: () => tip()?.title ?? "", label: () => [...(tip()?.lines ?? [])] },
      },
    },
  };
}

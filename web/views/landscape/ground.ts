/** The landscape under the paths: coloured bands, their key, and their values. */
import type { Text } from "../../locales/index.ts";
import { formatAmount, formatCost } from "../numbers.ts";
import { ramp } from "../palette.ts";
import { type Dataset, line, painted, shapes } from "../plot/datasets.ts";
import type { Parts, Size } from "../plot/picture.ts";
import type { Point, Viewport } from "../plot/viewport.ts";
import type { Bands } from "./bands.ts";

const KEY_EMS = { full: 15, brief: 8 };

/** In ems. In a narrow chart the key has no numbers, to leave the axis's title its room. */
export const keyWidth = ({ width, font }: Size): number =>
  width > 22 * font.size ? KEY_EMS.full : KEY_EMS.brief;

export function ground(viewport: Viewport, { bands, costs, curve }: Bands, text: Text, size: Size): Parts {
  const { palette, area } = viewport;
  const shades = ramp(palette, bands.length);
  const regions = bands.map(({ rings }, level) => ({
    rings,
    fill: shades[level],
    edge: curve ? undefined : palette.isoline,
  }));
  if (curve)
    return [
      shapes(viewport, "bands", regions.reverse()),
      line(viewport, "cost", { colour: palette.ink, width: 2 }, curve),
    ];

  // The highest band is all that the others leave, even while the view has moved on from where they were worked out.
  const corners: Point[] = [0, 1, 3, 2].map((corner) => [area.x[corner % 2], area.y[corner >> 1]]);
  const beneath = { rings: [corners], fill: shades[shades.length - 1] };
  const [low, high] = [formatCost(costs[0]), formatAmount(Number(costs[1].toPrecision(2)))];
  const words = { [KEY_EMS.full]: [`${text.cost} ${low}`, high], [KEY_EMS.brief]: text.lowAndHigh }[
    keyWidth(size)
  ];
  return [
    shapes(viewport, "bands", [beneath, ...regions.slice(0, -1).reverse()]),
    key(viewport, shades, words, size.font),
  ];
}

/** Above the chart's right end. */
function key(
  { box, palette }: Viewport,
  shades: string[],
  [low, high]: readonly string[],
  font: Size["font"],
): Dataset {
  const paint = (context: CanvasRenderingContext2D): void => {
    const em = font.size;
    Object.assign(context, { font: `${em}px ${font.family}`, textAlign: "right", textBaseline: "bottom" });
    const swatch = Math.round(Math.min(0.7 * em, box.width / 70));
    const left = Math.round(box.right - context.measureText(high).width - 0.45 * em) - swatch * shades.length;
    context.fillStyle = palette.muted;
    context.fillText(high, box.right, 1.15 * em);
    context.fillText(low, left - 0.45 * em, 1.15 * em);
    shades.forEach((shade, index) => {
      context.fillStyle = shade;
      context.fillRect(left + index * swatch, Math.round(0.2 * em), swatch, Math.round(0.8 * em));
    });
  };
  return painted("key", paint, false);
}

/** Each contour's cost, written on it where there is room. */
export function contourValues(viewport: Viewport, { bands, curve }: Bands, avoid: Point[]): Parts {
  if (curve) return null;
  const { area, palette } = viewport;
  // The outer ones first, since they have most room. Each takes the place that is highest up on the right.
  const height = ([x, y]: Point): number =>
    (x - area.x[0]) / viewport.grain[0] / 4 + (y - area.y[0]) / viewport.grain[1];
  return bands
    .slice(0, -1)
    .reverse()
    .map(({ cost, rings }) => ({
      text: formatCost(Number(cost.toPrecision(cost - bands[0].cost > cost / 10 ? 3 : 4))),
      colour: palette.ink,
      at: rings
        .flat()
        .filter((point) => viewport.shows(point))
        .sort((a, b) => height(b) - height(a)),
      gap: 0,
      avoid,
      optional: true,
    }));
}

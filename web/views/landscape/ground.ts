/** The landscape under the paths: coloured bands, their key, and their values. */
import { sort } from "d3-array";
import type { Text } from "../../locales/index.ts";
import { formatAmount, formatCost, formatTicks } from "../numbers.ts";
import { ramp } from "../palette.ts";
import { type Dataset, line, painted, shapes } from "../plot/datasets.ts";
import { middle } from "../plot/interval.ts";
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

/** Each contour's cost, where there is room on it. Those places come first that are nearest to `lowest`, so that they line up. */
export function contourValues(
  viewport: Viewport,
  { bands, curve }: Bands,
  lowest: Point,
  avoid: Point[],
): Parts {
  if (curve) return null;
  const roomy = Math.sign(middle(viewport.area.y) - lowest[1]);
  const farness = (point: Point): number =>
    viewport.distance(point, lowest) * (Math.sign(point[1] - lowest[1]) === roomy ? 1 : 3);
  const inner = bands.slice(0, -1);
  const digits =
    [3, 4, 6].find(
      (count) => new Set(inner.map(({ cost }) => cost.toPrecision(count))).size === inner.length,
    ) ?? 8;
  // The outer ones first, since they have least choice.
  return inner.reverse().map(({ cost, rings }) => ({
    text: formatTicks([Number(cost.toPrecision(digits))], true)[0],
    colour: viewport.palette.ink,
    at: sort(
      rings.flat().filter((point) => viewport.shows(point)),
      farness,
    ),
    gap: 0,
    avoid,
    optional: true,
  }));
}

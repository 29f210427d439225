/**
 * Axes are linear to Chart.js, with ticks chosen here. Its own ticks give up below 1e-14, its log scale
 * overflows near 1e308, and its time scale needs a date library.
 */
import { range, ticks } from "d3-array";
import { utcTicks } from "d3-time";
import type { Label } from "../../scene/scene.ts";
import type { Interval } from "../../solver/types.ts";
import { DAY, formatDate } from "../../table/date.ts";
import { formatTick } from "../numbers.ts";
import { extent, padded, span } from "./interval.ts";

export interface Tick {
  readonly value: number;
  readonly label: string;
}

export interface Axis {
  readonly title: string;
  readonly range: Interval;
  /** About `count` ticks. Chart.js drops those that would collide. */
  ticks(count: number): Tick[];
}

/** An axis whose values must be passed through `place` before they are drawn. */
export interface WarpedAxis extends Axis {
  place(value: number): number;
}

export function numberAxis(title: string, shown: Interval): Axis {
  return {
    title,
    range: shown,
    ticks: (count) => ticks(...shown, count).map((value) => ({ value, label: formatTick(value) })),
  };
}

export function columnAxis({ name, kind }: Label, shown: Interval): Axis {
  if (kind !== "date") return numberAxis(name, shown);
  const dates = (count: number): Date[] =>
    utcTicks(new Date(shown[0] * DAY), new Date(shown[1] * DAY), count);
  return {
    title: name,
    range: shown,
    ticks: (count) =>
      dates(count * 0.7).map((date) => ({ value: +date / DAY, label: formatDate(+date / DAY) })),
  };
}

export function logAxis(title: string, values: Interval): WarpedAxis {
  const shown = padded([Math.log10(values[0]), Math.log10(values[1])], 0.05);
  const place = (value: number): number => Math.log10(Math.max(value, values[0]));
  const marks = (count: number): number[] => {
    const decades = shown[1] - shown[0];
    const multiples = decades < count / 2.5 ? [1, 2, 5] : decades < Math.max(2.2, count / 1.5) ? [1, 3] : [1];
    const powers = range(Math.floor(shown[0]), Math.min(shown[1], 308), Math.ceil(decades / (count + 1)));
    return powers.flatMap((power) => multiples.map((multiple) => Number(`${multiple}e${power}`)));
  };
  return {
    title,
    range: shown,
    place,
    ticks: (count) =>
      marks(count).map((value) => ({ value: Math.log10(value), label: formatTick(value, true) })),
  };
}

/**
 * Logarithmic where the costs span enough for that to help. Those less than `depth` times the highest,
 * 0 among them, rest on a floor that is marked as one.
 */
export function costAxis(
  title: string,
  logNote: string,
  costs: ArrayLike<number>[],
  depth = 1e-12,
): WarpedAxis {
  const [low, high] = extent(...costs) ?? [0, 1];
  // There is room under the best cost for its label.
  const roomy = ({ range: ends }: Axis): Interval => [ends[0] - 0.12 * span(ends), ends[1]];
  if (!(high > 8 * low)) {
    const axis = numberAxis(title, padded([low, high], 0.05));
    return { ...axis, range: roomy(axis), place: (value) => value };
  }
  const floor = Math.max(low, 10 ** Math.floor(Math.log10(high * depth)), Number.MIN_VALUE);
  const axis = logAxis(`${title} ${logNote}`, [floor, high]);
  const level = axis.place(floor);
  const floored = (count: number): Tick[] => [
    { value: level, label: `≤ ${formatTick(floor, true)}` },
    ...axis.ticks(count).filter(({ value }) => value > level + span(axis.range) / (2 * count)),
  ];
  return { ...axis, range: roomy(axis), ticks: floor > low ? floored : axis.ticks };
}

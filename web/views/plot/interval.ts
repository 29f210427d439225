import type { Interval } from "../../solver/types.ts";

/** The part of a plane that a chart shows. */
export interface Area {
  readonly x: Interval;
  readonly y: Interval;
}

export const span = ([low, high]: Interval): number => high - low;
export const middle = ([low, high]: Interval): number => low / 2 + high / 2;
export const contains = (outer: Interval, inner: Interval): boolean =>
  outer[0] <= inner[0] && inner[1] <= outer[1];
export const clamp = (value: number, [low, high]: Interval): number => Math.min(high, Math.max(low, value));

/** The least and greatest of the values that are not gaps; null where there are none. */
export function extent(...lists: ArrayLike<number>[]): Interval | null {
  let [low, high] = [Infinity, -Infinity];
  for (const values of lists) {
    for (let index = 0; index < values.length; index++) {
      if (values[index] < low) low = values[index];
      if (values[index] > high) high = values[index];
    }
  }
  return low <= high ? [low, high] : null;
}

/** Beyond this, the width of an interval could overflow. */
const DRAWABLE: Interval = [-4e307, 4e307];

/** An interval that is wide enough for doubles to tell its pixels apart, and not too wide for them to measure. */
export function around(centre: number, radius: number): Interval {
  const held = clamp(centre, [DRAWABLE[0] / 2, DRAWABLE[1] / 2]);
  const reach = Math.max(radius, Math.abs(held) * 1e-13, 1e-305);
  return [clamp(held - reach, DRAWABLE), clamp(held + reach, DRAWABLE)];
}

/** Adds a share of the width at each end. A single value gets a width that suits its size. */
export function padded(interval: Interval, share: number): Interval {
  const centre = middle(interval);
  return around(centre, span(interval) * (0.5 + share) || Math.abs(centre) / 2 || 1);
}

export const evenly = (interval: Interval, count: number): Float64Array =>
  new Float64Array(count).map((_, index) => interval[0] + span(interval) * (index / (count - 1)));

/** Rounds to the power of ten next below `grain`, so that a dragged value has no more digits than a pointer can give. */
export function snap(value: number, grain: number): number {
  const digits = Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(grain)) + 1;
  return digits >= 1 ? Number(value.toPrecision(Math.min(digits, 17))) : 0;
}

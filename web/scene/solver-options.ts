import type { DescentOptions, ModelOptions } from "../solver/options.ts";
import type { Data, Model, RunConfig } from "./scene.ts";

const withoutNulls = (values: object): object =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));

export function modelOptions({ x, y, heldOut }: Data, model: Model): ModelOptions {
  return { x, y, heldOut, ...withoutNulls(model) };
}

export function descentOptions({
  stopRule,
  stopTolerance,
  preset: _,
  number: __,
  ...run
}: RunConfig): DescentOptions {
  return { ...withoutNulls(run), stop: withoutNulls({ rule: stopRule, tolerance: stopTolerance }) };
}

/** An equation in dates is centred, since their 0 means nothing. */
export const prefersCentre = ({ labels }: Data): boolean => labels[0].kind === "date";

/** Turns the caller's options into the core's, or refuses them by name. */
import type { Core } from "./core.ts";
import { DownhillError } from "./error.ts";
import type { DescentOptions, ModelOptions } from "./options.ts";
import { allows, RULES, type Rule } from "./rules.ts";

const MODEL_FIELDS = ["intercept", "degree", "loss", "delta", "ridge"] as const;
const DESCENT_FIELDS = [
  "scaling",
  "method",
  "batchSize",
  "sampling",
  "seed",
  "rate",
  "schedule",
  "momentum",
  "beta1",
  "beta2",
  "epsilon",
  "decay",
  "maxSteps",
] as const;
const KNOWN = new Set<string>([...MODEL_FIELDS, ...DESCENT_FIELDS, "x", "y", "heldOut", "start", "stop"]);

export function check(field: string, value: unknown, rule: Rule): void {
  if (!allows(rule, value)) throw new DownhillError({ code: "bad-option", field, value, rule });
}

export function checkLength(field: string, value: number, expected: number): void {
  if (value !== expected) throw new DownhillError({ code: "wrong-length", field, value, expected });
}

function checkGiven(field: string, value: unknown, rule: Rule): void {
  if (value !== undefined) check(field, value, rule);
}

function checkKnown(options: object, isKnown: (field: string) => boolean, prefix = ""): void {
  const field = Object.keys(options).find((key) => !isKnown(key));
  if (field !== undefined) throw new DownhillError({ code: "unknown-option", field: prefix + field });
}

/** Both kinds of options may come in one object, so each check passes over the other's. */
function checkFields(options: ModelOptions | DescentOptions, fields: readonly (keyof typeof RULES)[]): void {
  checkKnown(options, (field) => KNOWN.has(field));
  for (const field of fields) checkGiven(field, Reflect.get(options, field), RULES[field]);
}

function refusePair(field: string, value: unknown, other: string, otherValue: unknown): never {
  throw new DownhillError({ code: "conflict", field, value, other, otherValue });
}

export function checkModel(options: ModelOptions, features: number): Core.Model {
  checkFields(options, MODEL_FIELDS);
  const { intercept = true, degree = 1, loss = "squared", delta = null, ridge = 0 } = options;
  if (degree > 1 && features > 1) refusePair("degree", degree, "features", features);
  return { intercept, degree, loss, delta, ridge };
}

/** What the descent options depend on. */
export interface Shape {
  loss: Core.Model["loss"];
  rows: number;
  parameters: number;
}

export function checkDescent(options: DescentOptions, shape: Shape): Core.Options {
  checkFields(options, DESCENT_FIELDS);
  const { method = "plain", batchSize = null, rate = "auto" } = options;
  if (method === "line-search") {
    if (batchSize !== null && batchSize < shape.rows) refusePair("method", method, "batchSize", batchSize);
    // At a corner of the absolute loss the gradient need not point downhill, and the search stays put.
    if (shape.loss === "absolute") refusePair("method", method, "loss", shape.loss);
  }
  return {
    scaling: options.scaling ?? "standardize",
    method,
    batchSize,
    sampling: options.sampling ?? "shuffle",
    seed: options.seed ?? 1,
    rate: rate === "auto" ? null : rate,
    schedule: options.schedule ?? "auto",
    decay: options.decay ?? null,
    momentum: options.momentum ?? null,
    beta1: options.beta1 ?? null,
    beta2: options.beta2 ?? null,
    epsilon: options.epsilon ?? null,
    maxSteps: options.maxSteps ?? null,
    ...checkStart(options.start, shape.parameters),
    ...checkStop(options.stop),
  };
}

function checkStart(
  given: DescentOptions["start"],
  parameters: number,
): Pick<Core.Options, "start" | "startAtOptimum"> {
  const start = ArrayBuffer.isView(given) ? Array.from(given as Float64Array) : given;
  checkGiven("start", start, RULES.start);
  if (!Array.isArray(start)) return { start: [], startAtOptimum: start === "optimum" };
  checkLength("start", start.length, parameters);
  return { start, startAtOptimum: false };
}

function checkStop(stop: DescentOptions["stop"] = {}): Pick<Core.Options, "stopRule" | "stopTolerance"> {
  if (typeof stop !== "object" || stop === null) {
    throw new DownhillError({
      code: "bad-option",
      field: "stop",
      value: stop,
      rule: { keys: ["rule", "tolerance"] },
    });
  }
  checkKnown(stop, (field) => field === "rule" || field === "tolerance", "stop.");
  checkGiven("stop.rule", stop.rule, RULES.stopRule);
  checkGiven("stop.tolerance", stop.tolerance, RULES.stopTolerance);
  return { stopRule: stop.rule ?? "optimum", stopTolerance: stop.tolerance ?? null };
}

/** Each method's update in MathML. One description serves for the symbols and for a step's real numbers. */
import { html, mathml, type TemplateResult } from "lit";
import type { Model, RunConfig } from "../../scene/scene.ts";
import type { Settings, WorkedStep } from "../../solver/types.ts";
import { formatNumber, formatShort } from "../numbers.ts";

type Math = TemplateResult | readonly Math[];

const DIGITS = 5;

const name = (letter: string): Math => mathml`<mi>${letter}</mi>`;
const sign = (symbol: string): Math => mathml`<mo>${symbol}</mo>`;
const figure = (digits: string): Math => mathml`<mn>${digits}</mn>`;
const group = (...parts: Math[]): Math =>
  mathml`<mrow><mo stretchy="false">(</mo>${parts}<mo stretchy="false">)</mo></mrow>`;
const over = (above: Math, below: Math): Math =>
  mathml`<mfrac><mrow>${above}</mrow><mrow>${below}</mrow></mfrac>`;
const root = (square: Math): Math => mathml`<msqrt>${square}</msqrt>`;
const line = (...parts: Math[]): TemplateResult => html`<math displaystyle="true">${parts}</math>`;
const [minus, plus, times, equals, becomes] = ["−", "+", "·", "=", "←"].map(sign);

function number(value: number): Math {
  const digits = figure(formatNumber(value, DIGITS));
  return value < 0 ? group(digits) : digits;
}

/** The letters in the methods' formulas. Those of a method's memory go by the solver's names for them. */
const LETTERS = { rate: "α", g: "g", momentum: "μ", epsilon: "ε", v: "v", s: "s", mHat: "m̂", sHat: "ŝ" };

/** Each of those, as its letter or as its number. */
type Terms = (key: keyof typeof LETTERS) => Math;

interface Formula {
  /** How the method's memory is brought up to date. */
  memory?: Math[];
  /** What the rate multiplies. */
  direction(of: Terms): Math;
}

const [g, gSquared] = [name("g"), name("g²")];
const velocity = [name("v"), becomes, name("μ"), name("v"), plus, g];
const adapted = (of: Terms, above: Math, squares: Math): Math =>
  over(above, [root(squares), plus, of("epsilon")]);
const average = (kept: string, weight: string, fresh: Math): Math => [
  ...[name(kept), becomes, name(weight), name(kept)],
  ...[plus, group(figure("1"), minus, name(weight)), fresh],
];
const corrected = (hatted: string, kept: string, weight: string): Math => [
  name(hatted),
  equals,
  over(name(kept), [figure("1"), minus, mathml`<msup>${name(weight)}${name("t")}</msup>`]),
];

const FORMULAS: Record<RunConfig["method"], Formula> = {
  plain: { direction: (of) => of("g") },
  "line-search": { direction: (of) => of("g") },
  momentum: { memory: [velocity], direction: (of) => of("v") },
  nesterov: { memory: [velocity], direction: (of) => group(of("g"), plus, of("momentum"), times, of("v")) },
  adagrad: {
    memory: [[name("s"), becomes, name("s"), plus, gSquared]],
    direction: (of) => adapted(of, of("g"), of("s")),
  },
  rmsprop: { memory: [average("s", "β₂", gSquared)], direction: (of) => adapted(of, of("g"), of("s")) },
  adam: {
    memory: [
      average("m", "β₁", g),
      average("s", "β₂", gSquared),
      corrected("m̂", "m", "β₁"),
      corrected("ŝ", "s", "β₂"),
    ],
    direction: (of) => adapted(of, of("mHat"), of("sHat")),
  },
};

/** What is taken from the parameter. */
const move = (method: RunConfig["method"], of: Terms): Math => [
  of("rate"),
  times,
  FORMULAS[method].direction(of),
];

export function symbolicUpdate(
  method: RunConfig["method"],
  { loss, ridge }: Model,
  parameter: string,
): TemplateResult[] {
  const slopes: Record<Model["loss"], Math> = {
    squared: name("r"),
    absolute: [name("sign"), group(name("r"))],
    huber: [name("clip"), group(name("r"), sign(","), sign("±"), name("δ"))],
  };
  const penalty = ridge > 0 ? [plus, over([name("∂"), name("ridge")], [name("∂"), name(parameter)])] : [];
  const gradient = [
    name("g"),
    equals,
    over(figure("1"), name("n")),
    name("Σ"),
    slopes[loss],
    times,
    name("x"),
    penalty,
  ];
  const update = move(method, (key) => name(LETTERS[key]));
  const { memory = [] } = FORMULAS[method];
  return [gradient, ...memory, [name(parameter), becomes, name(parameter), minus, update]].map((parts) =>
    line(parts),
  );
}

export function numericUpdate(
  method: RunConfig["method"],
  settings: Settings,
  { rate, before, gradient, memory, after }: WorkedStep,
  parameters: readonly string[],
): TemplateResult[] {
  const vectors = [{ name: "g", values: gradient }, ...memory];
  const constants = { ...settings, rate };
  return parameters.map((parameter, index) => {
    const update = move(method, (key) => {
      const vector = vectors.find((each) => each.name === key);
      return vector ? number(vector.values[index]) : figure(formatShort(Reflect.get(constants, key), DIGITS));
    });
    const [from, to] = [before, after].map((values) => figure(formatNumber(values[index], DIGITS + 1)));
    return line(name(parameter), becomes, from, minus, update, equals, to);
  });
}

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

type Terms = Record<"rate" | "gradient" | "mean" | "squares" | "momentum" | "epsilon", Math>;

/** What is taken from the parameter. */
function stride(
  method: RunConfig["method"],
  { rate, gradient, mean, squares, momentum, epsilon }: Terms,
): Math {
  const adapted = (direction: Math): Math => over(direction, [root(squares), plus, epsilon]);
  const directions: Record<RunConfig["method"], Math> = {
    plain: gradient,
    "line-search": gradient,
    momentum: mean,
    nesterov: group(gradient, plus, momentum, times, mean),
    adagrad: adapted(gradient),
    rmsprop: adapted(gradient),
    adam: adapted(mean),
  };
  return [rate, times, directions[method]];
}

/** What the method remembers from step to step. */
function memory(method: RunConfig["method"]): Math[] {
  const [g, squared] = [name("g"), name("g²")];
  const average = (kept: string, weight: string, fresh: Math): Math => [
    name(kept),
    becomes,
    name(weight),
    name(kept),
    plus,
    group(figure("1"), minus, name(weight)),
    fresh,
  ];
  const corrected = (hatted: string, kept: string, weight: string): Math => [
    name(hatted),
    equals,
    over(name(kept), [figure("1"), minus, mathml`<msup>${name(weight)}${name("t")}</msup>`]),
  ];
  const velocity = [name("v"), becomes, name("μ"), name("v"), plus, g];
  const memories: Record<RunConfig["method"], Math[]> = {
    plain: [],
    "line-search": [],
    momentum: [velocity],
    nesterov: [velocity],
    adagrad: [[name("s"), becomes, name("s"), plus, squared]],
    rmsprop: [average("s", "β₂", squared)],
    adam: [
      average("m", "β₁", g),
      average("s", "β₂", squared),
      corrected("m̂", "m", "β₁"),
      corrected("ŝ", "s", "β₂"),
    ],
  };
  return memories[method];
}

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
  const adam = method === "adam";
  const update = stride(method, {
    rate: name("α"),
    gradient: name("g"),
    mean: name(adam ? "m̂" : "v"),
    squares: name(adam ? "ŝ" : "s"),
    momentum: name("μ"),
    epsilon: name("ε"),
  });
  return [gradient, ...memory(method), [name(parameter), becomes, name(parameter), minus, update]].map(
    (parts) => line(parts),
  );
}

export function numericUpdate(
  method: RunConfig["method"],
  { momentum, epsilon }: Settings,
  { rate, before, gradient, mean, squares, after }: WorkedStep,
  parameters: readonly string[],
): TemplateResult[] {
  return parameters.map((parameter, index) => {
    const update = stride(method, {
      rate: figure(formatShort(rate, DIGITS)),
      gradient: number(gradient[index]),
      mean: number(mean?.[index] ?? 0),
      squares: number(squares?.[index] ?? 0),
      momentum: figure(formatShort(momentum, DIGITS)),
      epsilon: figure(formatShort(epsilon, DIGITS)),
    });
    const [from, to] = [before, after].map((values) => figure(formatNumber(values[index], DIGITS + 1)));
    return line(name(parameter), becomes, from, minus, update, equals, to);
  });
}

/** Writes a run as a NumPy script. Each part gives only the lines that this run needs. */
import { DESCENT_DEFAULTS, MODEL_DEFAULTS, SPACE_OF } from "../../solver/catalog.ts";
import { finish } from "../../solver/job.ts";
import type { DescentOptions, ModelOptions, Values } from "../../solver/options.ts";
import type { Optimum, Run, Settings } from "../../solver/types.ts";

/** A line of Python, or something falsy in place of one that is not needed. */
type Line = string | false;

/** The run, with every default filled in. */
interface Recipe extends Settings, Required<Pick<DescentOptions, "method" | "sampling" | "seed">> {
  columns: readonly Values[];
  y: Values;
  heldOut: number[];
  intercept: boolean;
  degree: number;
  loss: NonNullable<ModelOptions["loss"]>;
  ridge: number;
  scaled: boolean;
  whitened: boolean;
  sampled: boolean;
  best: Optimum;
}

/**
 * A script that repeats a finished run and prints theta and cost. With `dataFile` it reads the data from that
 * CSV file, which has a header row, then the x columns and y. With `centre` it also prints the coefficients of the
 * powers of (x − centre), which are those that the page shows.
 */
export function numpyScript(
  model: ModelOptions,
  options: DescentOptions,
  run: Run,
  best: Optimum,
  { dataFile, centre = 0 }: { dataFile?: string; centre?: number } = {},
): string {
  const severalColumns = typeof model.x[0] === "object" && model.x[0] !== null;
  const space = SPACE_OF[options.scaling ?? DESCENT_DEFAULTS.scaling];
  const recipe: Recipe = {
    ...run.settings,
    columns: (severalColumns ? model.x : [model.x]) as readonly Values[],
    y: model.y,
    heldOut: Array.from(model.heldOut ?? []),
    intercept: model.intercept ?? MODEL_DEFAULTS.intercept,
    degree: model.degree ?? MODEL_DEFAULTS.degree,
    loss: model.loss ?? MODEL_DEFAULTS.loss,
    ridge: model.ridge ?? MODEL_DEFAULTS.ridge,
    method: options.method ?? DESCENT_DEFAULTS.method,
    sampling: options.sampling ?? DESCENT_DEFAULTS.sampling,
    seed: options.seed ?? DESCENT_DEFAULTS.seed,
    scaled: space !== "raw",
    whitened: space === "whitened",
    sampled: run.settings.batchSize < best.rowsUsed,
    best,
  };
  const start = finish(run.seek(0)).position[space];
  const parts = [
    [
      run.verdict === "running"
        ? `# Repeats the first ${run.steps} steps of a run from Downhill.`
        : `# Repeats a run from Downhill, which ended after ${run.steps} steps with the verdict "${run.verdict}".`,
      needsMap(recipe) && recipe.degree > 1 && recipe.intercept && "from math import comb",
      recipe.sampled && "from itertools import count, islice",
      "import numpy as np",
    ],
    data(recipe, dataFile),
    terms(recipe),
    ...(recipe.whitened ? [whiten(recipe)] : []),
    ...objective(recipe),
    ...(recipe.sampled ? sampler(recipe) : []),
    loop(recipe, start, run.steps),
    report(recipe, centre),
  ];
  return `${parts.map((lines) => lines.filter(Boolean).join("\n")).join("\n\n")}\n`;
}

function array(values: Values): string {
  const items = Array.from(values, (value) =>
    Number.isNaN(Number(value ?? Number.NaN)) ? "np.nan" : Number(value),
  );
  return `[${items.join(", ")}]`;
}

/** Python would take a whole number for an integer, which NumPy cannot always hold. */
const floats = (values: Values): string => `np.array(${array(values)}, dtype=float)`;

function data({ columns, y, heldOut, best }: Recipe, file?: string): Line[] {
  const read = file
    ? [
        `table = np.genfromtxt(${JSON.stringify(file)}, delimiter=",", skip_header=1, encoding="utf-8-sig")`,
        `table = table.reshape(-1, ${columns.length + 1})`,
        "x, y = table[:, :-1], table[:, -1]",
      ]
    : [`x = np.array([${columns.map(array).join(",\n              ")}], dtype=float).T`, `y = ${floats(y)}`];
  const gaps = best.rowsSkipped > 0;
  const kept = [gaps && "~(np.isnan(x).any(axis=1) | np.isnan(y))", heldOut.length > 0 && "~held_out"].filter(
    Boolean,
  );
  return [
    ...read,
    heldOut.length > 0 && `held_out = np.isin(np.arange(len(y)), ${array(heldOut)})`,
    kept.length > 0 && `kept = ${kept.join(" & ")}`,
    kept.length > 0 && "x, y = x[kept], y[kept]",
  ];
}

/** Whether the script has to go between the user's units and the standardised ones. */
const needsMap = ({ scaled, ridge }: Recipe): boolean => scaled || ridge > 0;

function terms(recipe: Recipe): Line[] {
  const { intercept, degree, scaled } = recipe;
  const base = scaled ? "z" : "x";
  const powers = degree > 1 ? `${base} ** np.arange(1, ${degree + 1})` : base;
  return [
    ...(needsMap(recipe) ? standardize(recipe) : []),
    scaled && (intercept ? "z = (x - mean) / scale" : "z = x / scale"),
    intercept ? `X = np.column_stack([np.ones(len(y)), ${powers}])` : `X = ${powers}`,
  ];
}

function standardize(recipe: Recipe): Line[] {
  const { intercept, best } = recipe;
  const mayBeConstant = best.rank < best.position.raw.length;
  const measure: Line[] = intercept
    ? [
        "mean, scale = x.mean(axis=0), x.std(axis=0)",
        mayBeConstant && "constant = np.ptp(x, axis=0) == 0",
        mayBeConstant && "mean[constant], scale[constant] = x[0, constant], abs(x[0, constant])",
      ]
    : ["scale = np.sqrt(np.mean(x**2, axis=0))"];
  return [
    ...measure,
    mayBeConstant && "scale[scale == 0] = 1",
    "# Takes the weights of the standardised terms to the data's own units.",
    ...toUnits(recipe),
  ];
}

function toUnits({ intercept, degree }: Recipe): Line[] {
  if (!intercept)
    return [
      degree > 1
        ? `to_units = np.diag(scale ** -np.arange(1.0, ${degree + 1}))`
        : "to_units = np.diag(1 / scale)",
    ];
  if (degree === 1) return ["to_units = np.diag([1, *(1 / scale)])", "to_units[0, 1:] = -mean / scale"];
  return [
    "to_units = np.array([[comb(k, j) * (-mean[0]) ** abs(k - j) / scale[0] ** k",
    `                      for k in range(${degree + 1})] for j in range(${degree + 1})])`,
  ];
}

/** The Hessian of the squared loss is RᵀR, so in the weights R @ w that loss is a round bowl. */
function whiten({ ridge, intercept, best }: Recipe): Line[] {
  const penalty = `np.sqrt(${ridge}) * np.eye(X.shape[1])${intercept ? "[1:]" : ""}`;
  const rows = "X / np.sqrt(len(y))";
  const factor: Line[] =
    best.dependent.length === 0
      ? ['R = np.linalg.qr(A, mode="r")', "R *= np.sign(np.diag(R))[:, None]"]
      : [
          `free = np.delete(np.arange(X.shape[1]), ${array(best.dependent)})  # the other terms depend on these`,
          "Q, T = np.linalg.qr(A[:, free])",
          "R = np.eye(X.shape[1])",
          "R[free] = (Q * np.sign(np.diag(T))).T @ A",
          "R = np.triu(R)",
        ];
  return [
    "# Whitening: mixes the terms so that the squared loss becomes a round bowl.",
    `A = ${ridge > 0 ? `np.vstack([${rows}, ${penalty}])` : rows}`,
    ...factor,
    "unwhiten = np.linalg.inv(R)",
    "X = X @ unwhiten",
    best.dependent.length > 0 && `X[:, ${array(best.dependent)}] = 0  # only rounding is left of these`,
  ];
}

const LOSSES = {
  squared: { value: "r**2 / 2", slope: "r" },
  absolute: { value: "abs(r)", slope: "np.sign(r)" },
  huber: {
    value: "np.where(abs(r) <= delta, r**2 / 2, delta * (abs(r) - delta / 2))",
    slope: "np.clip(r, -delta, delta)",
  },
};

function objective(recipe: Recipe): Line[][] {
  const { loss, ridge, scaled, intercept, sampled, best } = recipe;
  const { value, slope } = LOSSES[loss];
  const standardised = recipe.whitened
    ? "unwhiten"
    : scaled
      ? "np.eye(X.shape[1])"
      : "np.linalg.inv(to_units)";
  const constants: Line[] = [
    loss === "huber" && `delta = ${best.delta}`,
    ridge > 0 && `ridge = ${ridge}`,
    ridge > 0 && `P = ${standardised}${intercept ? "[1:]" : ""}  # P @ w are the weights that ridge shrinks`,
  ];
  const cost = [
    "def cost(w):",
    "    r = X @ w - y",
    `    return np.mean(${value})${ridge > 0 ? " + ridge / 2 * np.sum((P @ w) ** 2)" : ""}`,
  ];
  const gradient = [
    sampled ? "def gradient(w, X, y):" : "def gradient(w):",
    "    r = X @ w - y",
    `    return X.T @ ${slope} / len(y)${ridge > 0 ? " + ridge * P.T @ (P @ w)" : ""}`,
  ];
  const search = recipe.method === "line-search" ? [lineSearch(recipe)] : [];
  return [...(constants.some(Boolean) ? [constants] : []), cost, gradient, ...search];
}

function lineSearch({ loss, ridge }: Recipe): Line[] {
  const parabola = `g @ g / (np.mean((X @ g) ** 2)${ridge > 0 ? " + ridge * np.sum((P @ g) ** 2)" : ""})`;
  const head = ["def best_rate(w, g):", "    if not g.any():", "        return 0"];
  if (loss === "squared") return [...head, `    return ${parabola}`];
  return [
    ...head,
    `    low, high = 0, ${parabola}`,
    "    while gradient(w - high * g) @ g > 0:",
    "        low, high = high, 2 * high",
    "    for _ in range(60):",
    "        middle = (low + high) / 2",
    "        low, high = (middle, high) if gradient(w - middle * g) @ g > 0 else (low, middle)",
    "    return low",
  ];
}

/** The streams of cpp/downhill/descent/sampler.cpp. */
function sampler({ sampling, seed }: Recipe): Line[][] {
  const random = [
    `def random(i, seed=${seed}):  # SplitMix64`,
    "    z = ((seed << 32) + (i + 1) * 0x9E3779B97F4A7C15) % 2**64",
    "    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64",
    "    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64",
    "    return z ^ z >> 31",
  ];
  if (sampling === "replace")
    return [
      random,
      ["stream = ((random(i) >> shift) % 2**32 * len(y) >> 32 for i in count() for shift in (0, 32))"],
    ];
  const shuffled = [
    "def shuffled(epoch):",
    "    n, key = len(y), random(epoch)",
    "    bits = (n - 1).bit_length()",
    "    order = np.arange(2**bits, dtype=np.uint32)",
    "    for shift in (0, 16, 32):",
    "        part = (key >> shift) % 2**32",
    "        order = (order + part) * (part >> 8 | 1) % 2**bits",
    "        order ^= order >> (bits + 1) // 2",
    "    return (order[order < n] + n - ((key >> 32) * n >> 32)) % n",
  ];
  return [random, shuffled, ["stream = (row for epoch in count() for row in shuffled(epoch))"]];
}

function rateAt({ method, schedule, rate, decay, maxSteps }: Recipe): string {
  if (method === "line-search") return "best_rate(w, g)";
  return {
    constant: `${rate}`,
    "inverse-time": `${rate} / (1 + ${decay} * t)`,
    exponential: `${rate} * np.exp(-${decay} * t)`,
    cosine: `${rate} * (1 + np.cos(np.pi * t / ${maxSteps})) / 2`,
  }[schedule];
}

function update({ method, momentum, beta1, beta2, epsilon }: Recipe): { memory?: string; lines: string[] } {
  const velocity = `v = ${momentum} * v + g`;
  const squares = `s = ${beta2} * s + (1 - ${beta2}) * g**2`;
  const normalized = `w -= rate * g / (np.sqrt(s) + ${epsilon})`;
  switch (method) {
    case "plain":
    case "line-search":
      return { lines: ["w -= rate * g"] };
    case "momentum":
      return { memory: "v", lines: [velocity, "w -= rate * v"] };
    case "nesterov":
      return { memory: "v", lines: [velocity, `w -= rate * (g + ${momentum} * v)`] };
    case "adagrad":
      return { memory: "s", lines: ["s = s + g**2", normalized] };
    case "rmsprop":
      return { memory: "s", lines: [squares, normalized] };
    case "adam":
      return {
        memory: "m = s",
        lines: [
          `m = ${beta1} * m + (1 - ${beta1}) * g`,
          squares,
          `w -= rate * m / (1 - ${beta1} ** (t + 1)) / (np.sqrt(s / (1 - ${beta2} ** (t + 1))) + ${epsilon})`,
        ],
      };
  }
}

function loop(recipe: Recipe, start: number[], steps: number): Line[] {
  const { memory, lines } = update(recipe);
  const gradient = recipe.sampled
    ? [`rows = list(islice(stream, ${recipe.batchSize}))`, "g = gradient(w, X[rows], y[rows])"]
    : ["g = gradient(w)"];
  return [
    `w = ${floats(start)}`,
    memory !== undefined && `${memory} = 0`,
    `for t in range(${steps}):`,
    ...[...gradient, `rate = ${rateAt(recipe)}`, ...lines].map((line) => `    ${line}`),
  ];
}

function report({ scaled, whitened, degree }: Recipe, centre: number): Line[] {
  const weights = whitened ? "(unwhiten @ w)" : "w";
  const lines = [
    `print("theta", ${scaled ? `(to_units @ ${weights})` : "w"}.tolist())`,
    'print("cost", cost(w))',
  ];
  if (centre === 0) return lines;
  const shifted = `x ${centre < 0 ? "+" : "-"} ${Math.abs(centre)}`;
  const base = scaled ? `[(${centre} - mean[0]) / scale[0], 1 / scale[0]]` : `[${centre}, 1]`;
  return [
    ...lines,
    `# theta multiplies the powers of x. The page writes the same curve in powers of (${shifted}).`,
    `centred = np.polynomial.Polynomial(${weights})(np.polynomial.Polynomial(${base})).coef`,
    `print("in powers of (${shifted}), as on the page", np.pad(centred, (0, ${degree + 1} - len(centred))).tolist())`,
  ];
}

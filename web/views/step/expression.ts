/** A formula as a tree, so that one description gives its letters, its numbers and the digits that those need. */

export interface Quantity {
  readonly symbol: string;
  readonly value: number;
  /** Always written as its symbol, such as the 1 of 1 − β. */
  readonly isLiteral?: boolean;
}

interface Operator {
  /** The higher binds tighter. */
  readonly rank: number;
  /** The least rank that each operand can have without brackets. */
  readonly needs: readonly number[];
  apply(...values: number[]): number;
  write(...operands: string[]): string;
}

interface Operation {
  readonly operator: Operator;
  readonly operands: readonly Expression[];
}

export type Expression = Quantity | Operation;

/** One line of arithmetic. The solver found the result: the expression shows how. */
export interface Line {
  readonly result: Quantity;
  readonly expression: Expression;
  /** What the result replaces, where the line is an update. */
  readonly previous?: Quantity;
  /** The result's value a step ago, where that is not in the expression. */
  readonly comparedWith?: number;
}

const [ANY, SUM, PRODUCT, POWER, ATOM] = [0, 1, 2, 3, 4];

const operation =
  (rank: number, needs: number[], apply: Operator["apply"], write: Operator["write"]) =>
  (...operands: Expression[]): Expression => ({ operator: { rank, needs, apply, write }, operands });

const raised = (text: string): string =>
  text.replace(/./g, (letter) => "⁰¹²³⁴⁵⁶⁷⁸⁹ᵗ⁺"["0123456789t+".indexOf(letter)]);

/** With spaces that do not break, so that a long line folds between its terms. */
const tied = (...parts: string[]): string => parts.join("\u00a0");

// biome-ignore format: a table
export const
  plus = operation(SUM, [SUM, SUM], (a, b) => a + b, (a, b) => `${a} + ${b}`),
  minus = operation(SUM, [SUM, PRODUCT], (a, b) => a - b, (a, b) => `${a} − ${b}`),
  times = operation(PRODUCT, [PRODUCT, PRODUCT], (a, b) => a * b, (a, b) => tied(a, "×", b)),
  over = operation(PRODUCT, [PRODUCT, POWER], (a, b) => a / b, (a, b) => tied(a, "/", b)),
  toThe = operation(POWER, [ATOM, ANY], (a, b) => a ** b, (a, b) => a + raised(b)),
  root = operation(POWER, [ATOM], Math.sqrt, (a) => `√${a}`),
  cos = operation(ATOM, [ANY], Math.cos, (a) => `cos(${a})`),
  expMinus = operation(ATOM, [PRODUCT], (a) => Math.exp(-a), (a) => `exp(−${a})`),
  sign = operation(ATOM, [ANY], Math.sign, (a) => `sign(${a})`),
  clip = operation(ATOM, [ANY, ANY], (a, b) => Math.max(-b, Math.min(b, a)), (a, b) => `clip(${a}, ±${b})`);

export const literal = (value: number, symbol = String(value)): Quantity => ({
  symbol,
  value,
  isLiteral: true,
});
export const ONE = literal(1);

export const power = (base: Expression, exponent: number): Expression =>
  exponent === 0 ? ONE : exponent === 1 ? base : toThe(base, literal(exponent));

export const sum = (terms: readonly Expression[]): Expression =>
  terms.length ? terms.reduce((a, b) => plus(a, b)) : literal(0);

/** Leaves out the factors that are a literal 1. */
export const product = (...factors: Expression[]): Expression =>
  factors.reduce((a, b) => (isOne(a) ? b : isOne(b) ? a : times(a, b)));

const isOne = (factor: Expression): boolean =>
  "value" in factor && factor.isLiteral === true && factor.value === 1;

export function evaluate(expression: Expression, read: (quantity: Quantity) => number): number {
  if ("value" in expression) return read(expression);
  return expression.operator.apply(...expression.operands.map((operand) => evaluate(operand, read)));
}

/** Each once, and without the literals. */
export function quantitiesIn(expression: Expression, found = new Set<Quantity>()): Set<Quantity> {
  if (!("value" in expression)) for (const operand of expression.operands) quantitiesIn(operand, found);
  else if (!expression.isLiteral) found.add(expression);
  return found;
}

/** As one would key it into a calculator. Without `spell`, it is written in letters. */
export function write(expression: Expression, spell = ({ symbol }: Quantity): string => symbol): string {
  const part = (node: Expression, needs: number, isFirst: boolean): string => {
    if ("value" in node) {
      const text = node.isLiteral ? node.symbol : spell(node);
      const isAmbiguous = text.startsWith("−")
        ? !isFirst || needs === ATOM
        : needs === ATOM && /\de/.test(text);
      return isAmbiguous ? `(${text})` : text;
    }
    const { operator, operands } = node;
    const isLoose = operator.rank < needs;
    const text = operator.write(
      ...operands.map((operand, index) =>
        part(operand, operator.needs[index], index === 0 && (isFirst || isLoose)),
      ),
    );
    return isLoose ? `(${text})` : text;
  };
  return part(expression, ANY, true);
}

/** Answers worked out without the solver. */

/** The least-squares line through the complete rows, as [intercept, slope]. */
export function lineThrough(x, y) {
  const rows = Array.from(x, (value, row) => [value, y[row]]).filter((row) => row.every(Number.isFinite));
  const mean = (term) => rows.reduce((sum, row) => sum + term(...row), 0) / rows.length;
  const [meanX, meanY] = [mean((u) => u), mean((_, v) => v)];
  const slope = mean((u, v) => (u - meanX) * (v - meanY)) / mean((u) => (u - meanX) ** 2);
  return [meanY - slope * meanX, slope];
}

/** The terms of an equation as the page prints it: each coefficient, and what follows it. */
function termsOf(equation) {
  const sum = equation.slice(equation.lastIndexOf(" = ") + 3).replaceAll("−", "-");
  return sum.split(/ (?=[+-] [\d.e-]+·)/).map((term) => {
    const [coefficient, factor] = term.split("·");
    return { coefficient: Number(coefficient.replace(" ", "")), factor };
  });
}

export const coefficientsOf = (equation) => termsOf(equation).map(({ coefficient }) => coefficient);

/** The value at x of a printed polynomial in x or in (x − c). */
export function evaluate(equation, x) {
  return termsOf(equation).reduce((sum, { coefficient, factor }) => {
    if (!factor) return sum + coefficient;
    const shift = Number(factor.match(/ ([+-] [^)]+)\)/)?.[1].replace(" ", "") ?? 0);
    const power = Number(factor.match(/[⁰¹²³⁴-⁹]+$/)?.[0].normalize("NFKC") ?? 1);
    return sum + coefficient * (x + shift) ** power;
  }, 0);
}

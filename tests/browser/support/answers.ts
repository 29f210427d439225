/** Answers worked out without the solver. */

/** The least-squares line through the complete rows, as [intercept, slope]. */
export function lineThrough(x, y) {
  const rows = Array.from(x, (value, row) => [value, y[row]]).filter((row) => row.every(Number.isFinite));
  const mean = (term) => rows.reduce((sum, row) => sum + term(...row), 0) / rows.length;
  const [meanX, meanY] = [mean((u) => u), mean((_, v) => v)];
  const slope = mean((u, v) => (u - meanX) * (v - meanY)) / mean((u) => (u - meanX) ** 2);
  return [meanY - slope * meanX, slope];
}

/** The least-squares polynomial through [x, y] rows, by Gram-Schmidt; null where it is too ill-posed for that. */
export function polynomialThrough(rows, degree, intercept) {
  const centre = intercept ? rows.reduce((sum, [x]) => sum + x, 0) / rows.length : 0;
  const dot = (f, g) => rows.reduce((sum, [x, y]) => sum + f(x, y) * g(x, y), 0);
  const projection = (target, basis) => {
    const weights = basis.map((term) => dot(target, term) / dot(term, term));
    return (x) => basis.reduce((sum, term, index) => sum + weights[index] * term(x), 0);
  };
  const basis = [];
  for (let power = intercept ? 0 : 1; power <= degree; power++) {
    const term = (x) => (x - centre) ** power;
    const known = projection(term, [...basis]);
    const fresh = (x) => term(x) - known(x);
    if (!(dot(fresh, fresh) > 1e-8 * dot(term, term))) return null;
    basis.push(fresh);
  }
  return projection((_, y) => y, basis);
}

/** The terms of an equation as the page prints it: each coefficient, and what follows it. */
function termsOf(equation) {
  const sum = equation
    .slice(equation.lastIndexOf(" = ") + 3)
    .trim()
    .replaceAll("−", "-");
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

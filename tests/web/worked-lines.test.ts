import fc from "fast-check";
import { expect, it } from "vitest";
import { inNumbers } from "../../web/views/step/digits.ts";
import { type Line, minus, type Quantity, times } from "../../web/views/step/expression.ts";
import { numberOf, slipIn } from "../browser/support/calculator.ts";

const quantity = (value: number): Quantity => ({ symbol: "", value });

function update(before: number, rate: number, gradient: number): Line {
  const previous = quantity(before);
  const expression = minus(previous, times(quantity(rate), quantity(gradient)));
  return { previous, expression, result: quantity(before - rate * gradient) };
}

const sized = (low: number, high: number): fc.Arbitrary<number> =>
  fc
    .tuple(fc.integer({ min: 1e9, max: 1e10 }), fc.integer({ min: low, max: high }), fc.constantFrom(1, -1))
    .map(([digits, exponent, sign]) => sign * (digits / 999_999_937) * 10 ** exponent);

it("writes an update that adds up and shows its move, at any magnitude", () => {
  const property = fc.property(sized(-120, 120), sized(-8, 3), sized(-12, 6), (before, rate, share) => {
    const { working, result } = inNumbers(update(before, rate, (share * before) / rate));
    expect(slipIn(`w ← ${working} = ${result}`)).toBeLessThanOrEqual(0.5 + 1e-6);
    expect(numberOf(result)).not.toBe(numberOf(working.split(" ")[0]));
  });
  fc.assert(property, { seed: 13, numRuns: 3000 });
});

it.each([
  [update(10, 0.01, -1091.72), "10 − 0.01 × (−1091.7) = 20.917"],
  [update(482.123456789, 0.3, 1e-4), "482.1234568 − 0.3 × 0.0001 = 482.1234268"],
  [update(482.123456789, 0.3, 1e-13), "482.12 − 0.3 × 1e−13 = 482.12"],
])("uses no more digits than it needs", (line, expected) => {
  const { working, result } = inNumbers(line);
  expect(`${working} = ${result}`.replace(/\s/g, " ")).toBe(expected);
});

export type Statistic = "sum" | "mean" | "spread" | "other";

/** The running statistics of a column, against which a row is checked for being a summary. */
export class Statistics {
  count = 0;
  sum = 0;
  max = -Infinity;
  private min = Infinity;
  private first = 0;
  /** Of distances from the first value, which keeps the digits that plain squares would lose. */
  private squares = 0;

  add(value: number): void {
    if (Number.isNaN(value)) return;
    if (this.count++ === 0) this.first = value;
    this.sum += value;
    this.squares += (value - this.first) ** 2;
    if (value < this.min) this.min = value;
    if (value > this.max) this.max = value;
  }

  /** The statistic that rounds to this value, if any. */
  match(value: number): Statistic | undefined {
    const { count, sum, min, max } = this;
    if (count < 2) return;
    // Rounded to one digit, a statistic would match too much by chance.
    const tolerance =
      Math.min(0.5 * 10 ** -decimalsOf(value), 0.02 * Math.abs(value)) + 1e-12 * Math.abs(value);
    const isNear = (statistic: number) => Math.abs(statistic - value) <= tolerance;
    const scatter = this.squares - count * (sum / count - this.first) ** 2;
    const variances = [scatter / (count - 1), scatter / count];
    // A constant column equals its own mean in every row, and one of zeros its sum too.
    if (min === max && value === min) return "other";
    if (isNear(sum)) return "sum";
    if (isNear(sum / count)) return "mean";
    if (variances.some((variance) => isNear(variance) || isNear(Math.sqrt(variance)))) return "spread";
    return [min, max, count].includes(value) ? "other" : undefined;
  }
}

/** How many digits follow the point. Negative for a round number: -2 for 1,500. */
export function placesOf(value: number): number {
  const [digits, exponent] = value.toExponential().split("e");
  return (digits.split(".")[1]?.length ?? 0) - Number(exponent);
}

export const decimalsOf = (value: number): number => Math.max(0, placesOf(value));

#pragma once

namespace downhill {

/// A number of about 32 digits, held as an unevaluated sum of two doubles (Dekker, 1971).
/// `T` is double, or Pair for two such numbers at once.
template <class T>
struct Wide {
  T high{};
  T low{};

  /// a + b, exactly.
  static Wide sum(T a, T b) {
    const T high = a + b;
    const T fromB = high - a;
    return {high, (a - (high - fromB)) + (b - fromB)};
  }

  /// a·b, exactly. It splits the factors, as WebAssembly has no fused multiply-add.
  static Wide product(T a, T b) {
    const Wide x = halves(a);
    const Wide y = halves(b);
    const T high = a * b;
    return {high, ((x.high * y.high - high) + x.high * y.low + x.low * y.high) + x.low * y.low};
  }

  [[nodiscard]] T rounded() const { return high + low; }

  /// The same number with as much as possible in `high`. The operators need this after a cancellation.
  [[nodiscard]] Wide normalized() const { return sum(high, low); }

  friend Wide operator+(Wide a, Wide b) {
    const Wide leading = sum(a.high, b.high);
    return {leading.high, leading.low + (a.low + b.low)};
  }

  friend Wide operator*(Wide a, Wide b) {
    const Wide leading = product(a.high, b.high);
    return {leading.high, leading.low + (a.high * b.low + a.low * b.high)};
  }

 private:
  static Wide halves(T value) {
    const T shifted = value * 134217729.0;  // 2²⁷ + 1
    const T high = shifted - (shifted - value);
    return {high, value - high};
  }
};

}  // namespace downhill

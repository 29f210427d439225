#pragma once

#include "downhill/support/pair.hpp"

namespace downhill {

/// A number of about 32 digits, held as an unevaluated sum of two doubles (Dekker, 1971).
/// `T` is double, or Pair for two such numbers at once.
template <class T>
struct Wide {
  T high{};
  T low{};

  /// A number made ready to multiply by. WebAssembly has no fused multiply-add, so an exact product needs
  /// each factor split into halves of 26 bits.
  struct Factor {
    Factor() = default;
    explicit Factor(Wide value) : high(value.high), low(value.low) {
      const T shifted = high * 134217729.0;  // 2²⁷ + 1
      upper = shifted - (shifted - high);
      lower = high - upper;
    }

    T high{};
    T low{};
    T upper{};
    T lower{};
  };

  /// a + b, exactly.
  static Wide sum(T a, T b) {
    const T high = a + b;
    const T fromB = high - a;
    return {high, (a - (high - fromB)) + (b - fromB)};
  }

  /// a·b, exactly.
  static Wide product(T a, T b) { return Wide{a} * Wide{b}; }

  [[nodiscard]] T rounded() const { return high + low; }

  /// The same number with as much as possible in `high`. The operators need this after a cancellation.
  [[nodiscard]] Wide normalized() const { return sum(high, low); }

  friend Wide operator+(Wide a, Wide b) {
    const Wide leading = sum(a.high, b.high);
    return {leading.high, leading.low + (a.low + b.low)};
  }

  friend Wide operator*(Wide a, const Factor& b) {
    // Cutting off bits is a quicker split. Its lower half has 27 of them, which only one factor's may.
    const T upper = withoutLowBits(a.high, 27);
    const T lower = a.high - upper;
    const T high = a.high * b.high;
    const T error = ((upper * b.upper - high) + upper * b.lower + lower * b.upper) + lower * b.lower;
    return {high, error + (a.high * b.low + a.low * b.high)};
  }

  friend Wide operator*(Wide a, Wide b) { return a * Factor(b); }
};

}  // namespace downhill

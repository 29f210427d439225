#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace downhill {

/// Two doubles in one SIMD register, with the usual operators.
using Pair = double __attribute__((vector_size(16)));
/// What comparing two pairs gives: in each lane, all ones or all zeros.
using PairMask = decltype(Pair{} < Pair{});

inline Pair both(double value) { return Pair{value, value}; }
inline double total(Pair pair) { return pair[0] + pair[1]; }
inline bool all(PairMask mask) { return (mask[0] & mask[1]) != 0; }

inline Pair loadPair(const double* from) {
  Pair pair;
  std::memcpy(&pair, from, sizeof pair);
  return pair;
}

inline void storePair(double* to, Pair pair) { std::memcpy(to, &pair, sizeof pair); }

// Written so that each is one instruction.
inline Pair lesser(Pair a, Pair b) { return b < a ? b : a; }
inline Pair greater(Pair a, Pair b) { return a < b ? b : a; }
inline Pair swapped(Pair pair) { return __builtin_shufflevector(pair, pair, 1, 0); }

#if __has_builtin(__builtin_elementwise_sqrt)
inline Pair root(Pair pair) { return __builtin_elementwise_sqrt(pair); }
inline Pair magnitude(Pair pair) { return __builtin_elementwise_abs(pair); }
#else
inline Pair root(Pair pair) { return Pair{std::sqrt(pair[0]), std::sqrt(pair[1])}; }
inline Pair magnitude(Pair pair) { return Pair{std::abs(pair[0]), std::abs(pair[1])}; }
#endif

/// −1, 0 or 1.
inline Pair sign(Pair pair) {
  const PairMask one = (std::bit_cast<PairMask>(pair) & std::bit_cast<PairMask>(both(-0.0))) |
                       std::bit_cast<PairMask>(both(1));
  return std::bit_cast<Pair>(one & (pair != 0));
}

inline Pair withoutLowBits(Pair pair, int count) {
  return std::bit_cast<Pair>(std::bit_cast<PairMask>(pair) & -(std::int64_t{1} << count));
}

/// So that one formula can serve a double and a pair.
inline double root(double value) { return std::sqrt(value); }
inline double withoutLowBits(double value, int count) { return withoutLowBits(both(value), count)[0]; }

}  // namespace downhill

#pragma once

#include <cstring>

namespace downhill {

/// Two doubles in one SIMD register, with the usual operators.
using Pair = double __attribute__((vector_size(16)));

inline Pair both(double value) { return Pair{value, value}; }
inline double total(Pair pair) { return pair[0] + pair[1]; }

inline Pair loadPair(const double* from) {
  Pair pair;
  std::memcpy(&pair, from, sizeof pair);
  return pair;
}

inline void storePair(double* to, Pair pair) { std::memcpy(to, &pair, sizeof pair); }

// Written so that each is one instruction.
inline Pair lesser(Pair a, Pair b) { return b < a ? b : a; }
inline Pair greater(Pair a, Pair b) { return a < b ? b : a; }

}  // namespace downhill

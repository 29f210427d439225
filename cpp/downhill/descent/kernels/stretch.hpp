#pragma once

/// What the kernels share.

#include "downhill/descent/descend.hpp"
#include "downhill/descent/kernels/rate_table.hpp"
#include "downhill/descent/kernels/sampled_rows.hpp"

namespace downhill {

/// Quick tests that pass whenever a step might be out of bounds or fire a stop rule, and seldom otherwise.
struct Alarms {
  /// For Σθ² after the step.
  double squaredSize = 0;
  /// For the first two parameters' moves, and for each part of the gradient. Below 0 they never go off.
  Pair move = both(-1);
  double gradient = -1;

  [[nodiscard]] bool isLarge(double squares) const { return !(squares < squaredSize); }
  [[nodiscard]] bool isTiny(Pair firstMoves) const { return all(magnitude(firstMoves) <= move); }
};

/// Some steps, made ready.
struct Stretch {
  Index steps = 0;
  const double* rates = nullptr;
  DrawnRows rows = {};
  Alarms alarms;
};

/// Works out steps until the stretch ends or an alarm goes off, and returns how many. It takes all but the last,
/// whose gradient and move it leaves in the update. So the rules and bounds are applied in one place,
/// `Descent::applyUpdate`.
using Kernel = Index (*)(Descent& descent, const Stretch& stretch);

/// Parameters 2k and 2k + 1 of a column, with 0 past its end.
inline Pair pairAt(const double* column, Index size, Index k) {
  return Pair{column[2 * k], 2 * k + 1 < size ? column[2 * k + 1] : 0};
}

inline void setPairAt(double* column, Index size, Index k, Pair pair) {
  column[2 * k] = pair[0];
  if (2 * k + 1 < size) column[2 * k + 1] = pair[1];
}

inline Memory<Pair> memoryAt(const Matrix& memory, Index k) {
  Memory<Pair> pairs{};
  for (Index j = 0; j < memory.cols(); ++j) pairs[j] = pairAt(&memory(0, j), memory.rows(), k);
  return pairs;
}

/// Hands back what a kernel has for parameters 2k and 2k + 1.
void saveAt(Descent& descent, Index k, Pair parameters, Pair gradient, Pair move, const Memory<Pair>& memory);

/// The loss's slope, with no arithmetic for the squared loss. Each step waits for this.
[[gnu::always_inline]] inline double slopeOf(const Loss& loss, double residual) {
  return loss.isRobust() ? loss.slope(residual) : residual;
}

}  // namespace downhill

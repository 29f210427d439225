#pragma once

#include "downhill/support/algebra.hpp"
#include "downhill/support/job.hpp"

namespace downhill {

/// One column in a few numbers.
struct Summary {
  double low = kInfinity;
  double high = -kInfinity;
  double mean = 0;
  /// Of the population. Exactly 0 for a constant column.
  double sd = 0;

  [[nodiscard]] double rms() const { return std::hypot(mean, sd); }
  [[nodiscard]] double magnitude() const { return std::max(-low, high); }
  /// A typical size that is never 0.
  [[nodiscard]] double size() const { return rms() > 0 ? rms() : 1; }
  /// A typical difference that is never 0.
  [[nodiscard]] double spread() const { return sd > 0 ? sd : size(); }
};

/// By the corrected two-pass method. The mean is not finite if any value is not.
Job<Summary> summarize(const double* values, Index count);

}  // namespace downhill

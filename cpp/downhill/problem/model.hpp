#pragma once

#include <optional>

#include "downhill/problem/loss.hpp"

namespace downhill {

/// What is fitted. With the data, this alone decides the exact answer.
struct Model {
  bool intercept = true;
  /// Above 1 only with a single feature.
  int degree = 1;
  LossKind loss = LossKind::kSquared;
  /// Huber's δ. By default it follows the residuals of the absolute loss's fit.
  std::optional<double> delta = std::nullopt;
  /// λ in (λ/2)Σβ², over the standardised coefficients other than the intercept.
  double ridge = 0;
};

}  // namespace downhill

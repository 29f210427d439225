#pragma once

#include "downhill/reference/problem.hpp"

namespace downhill {

/// What is fitted. With the data, this alone decides the answer.
struct ModelOptions {
  bool intercept = true;
  /// Above 1 only with a single feature.
  int degree = 1;
  LossKind loss = LossKind::kSquared;
  /// Huber's δ. By default it follows the residuals of the absolute loss's fit.
  std::optional<double> delta = std::nullopt;
  /// λ in (λ/2)Σβ², over the standardised coefficients other than the intercept.
  double ridge = 0;
};

/// On many rows, a fit is given more digits, and a descent is given what makes its steps quick.
enum class Purpose : std::uint8_t { kFit, kDescend };

/// Reduces the data and finds the answer.
Job<Result<SharedProblem>> prepare(Table table, ModelOptions options, Purpose purpose = Purpose::kDescend);

}  // namespace downhill

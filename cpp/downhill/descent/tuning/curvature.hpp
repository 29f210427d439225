#pragma once

#include "downhill/descent/options.hpp"
#include "downhill/reference/problem.hpp"

namespace downhill {

/// The eigenvalues of the Hessian that decide how descent behaves, in a run's space.
struct Curvature {
  double largest = 1;
  /// Where a term is dependent, a lower bound on the smallest that is not 0.
  double smallest = 1;
  /// The curvature of a single row's loss, on average.
  double meanRow = 1;
  /// The roots of the Hessian's diagonal, which is what an adaptive method divides by: the least that is not
  /// 0, and their sum.
  double shortestColumn = 1;
  double sumOfColumns = 1;
  /// What the steepest row adds to the largest, when it is in a batch. It is 0 where every row always is.
  double ofSampling = 0;

  [[nodiscard]] double conditionNumber() const { return largest / smallest; }
};

/// Of the squared loss divided by `softness`, plus the penalty, at the best minimum.
Curvature measureCurvature(const Problem& problem, const Settings& settings, double softness);

}  // namespace downhill

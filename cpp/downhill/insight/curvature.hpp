#pragma once

#include "downhill/descent/options.hpp"
#include "downhill/problem/problem.hpp"

namespace downhill {

/// The eigenvalues of the Hessian that decide how descent behaves.
struct Curvature {
  double largest = 1;
  /// Where a term is dependent, a lower bound on the smallest that is not 0.
  double smallest = 1;
  /// The curvature of a single row's loss: on average, and an upper bound.
  double meanRow = 1;
  double largestRow = 1;

  /// What a batch of a few rows may add to the largest.
  [[nodiscard]] double ofSampling(const Settings& settings) const {
    return settings.sampled ? std::max(0.0, largestRow - largest) / static_cast<double>(settings.batchSize)
                            : 0;
  }
};

/// Of the squared loss divided by `softness`, plus the ridge.
Curvature measureCurvature(const Problem& problem, Space space, double softness);

}  // namespace downhill

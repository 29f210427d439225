#pragma once

#include "downhill/insight/curvature.hpp"

namespace downhill {

struct Interval {
  double low = 0;
  double high = 0;
};

/// What the curvature says about a run before it is run. A figure is empty where the run has no finite one.
struct Insight {
  std::optional<double> conditionNumber;
  /// Exact for squared-loss batch descent. For Huber's loss and for sampled rows it errs on the safe side.
  std::optional<double> largestStableRate;
  std::optional<double> bestRate;
  /// Batch steps to shrink the error a millionfold.
  std::optional<double> forecastSteps;
  /// How far above the best cost sampling noise would keep the run at a constant rate.
  std::optional<double> noiseFloor;
  Interval rateRange;
};

Insight forecast(const Problem& problem, const Settings& settings, const Curvature& curvature,
                 double autoRate);

}  // namespace downhill

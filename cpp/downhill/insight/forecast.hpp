#pragma once

#include "downhill/descent/plan.hpp"

namespace downhill {

struct Interval {
  double low = 0;
  double high = 0;
};

/// What the curvature says about a run before it is run. A figure is empty where the run has no finite one.
struct Forecast {
  std::optional<double> conditionNumber;
  /// Exact for batch descent on a quadratic. For Huber's loss and for sampled rows it errs on the safe side.
  std::optional<double> largestStableRate;
  std::optional<double> bestRate;
  /// Batch steps to shrink the error a millionfold.
  std::optional<double> forecastSteps;
  /// How far above the best cost sampling noise would keep the run at a constant rate.
  std::optional<double> noiseFloor;
  /// From far too slow to clearly too fast.
  Interval rateRange;
};

Forecast forecast(const Plan& plan);

/// From this condition number on, descent takes thousands of steps, and the valley's shape is why.
inline constexpr double kNarrowValley = 1000;

/// Whether the terms are so alike, though standardised, that the default steps would not be enough.
bool needsWhitening(const Plan& plan);

}  // namespace downhill

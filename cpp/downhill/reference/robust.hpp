#pragma once

/// For a problem whose model is linear.

#include "downhill/reference/least_squares.hpp"

namespace downhill {

/// The size of the residuals if only the intercept, if any, were fitted. Never 0.
double yScale(const Problem& problem);

/// 1.345 standard deviations of the noise, which gives 95% of the efficiency of least squares on normal
/// noise. The noise is measured about the absolute loss's fit, which outliers cannot pull.
Job<double> defaultDelta(const Problem& problem, const Minimum& leastSquares);

/// A minimum of the Huber or the absolute loss.
Job<Minimum> solveRobust(const Problem& problem, const Minimum& leastSquares);

}  // namespace downhill

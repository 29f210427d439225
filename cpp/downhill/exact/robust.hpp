#pragma once

#include "downhill/exact/least_squares.hpp"

namespace downhill {

/// The summary of y, with its mean and sd held near what the median and the MAD suggest.
Summary withoutOutliers(const Rows& rows, Summary y);

/// 1.345 standard deviations of the noise, which gives 95% of the efficiency of least squares on normal
/// noise. The noise is measured about the absolute loss's fit, which outliers cannot pull.
Job<double> defaultDelta(const Problem& problem, const Minimum& leastSquares);

/// A minimum of the Huber or the absolute loss.
Job<Minimum> solveRobust(const Problem& problem, const Minimum& leastSquares);

}  // namespace downhill

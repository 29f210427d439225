#pragma once

#include "downhill/exact/least_squares.hpp"

namespace downhill {

/// 1.345·MAD/0.6745 of the residuals, which gives 95% of the efficiency of least squares on normal noise.
Job<double> defaultDelta(const Problem& problem, const Minimum& leastSquares);

/// A minimum of the Huber or the absolute loss.
Job<Minimum> solveRobust(const Problem& problem, const Minimum& leastSquares);

}  // namespace downhill

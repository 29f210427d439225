#pragma once

/// For a problem whose model is linear.

#include "downhill/reference/problem.hpp"

namespace downhill {

/// Factors the problem's reduction with this penalty, and finds which terms are dependent.
Factor factorize(const Problem& problem, const Penalty& penalty);

/// The minimum of the squared loss, to about the last digit that the data allows. On many rows it stops once
/// every raw coefficient is sure to be within the relative error that is wanted.
Job<Minimum> solveLeastSquares(const Problem& problem, const Factor& factor, Penalty penalty,
                               double wantedError);

}  // namespace downhill

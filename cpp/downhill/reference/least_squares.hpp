#pragma once

/// For a problem whose model is linear.

#include "downhill/reference/problem.hpp"

namespace downhill {

/// Factors the problem's reduction with this penalty, and finds which terms are dependent.
Factor factorize(const Problem& problem, const Penalty& penalty);

/// The minimum of the squared loss, to about the last digit that the data allows.
Job<Minimum> solveLeastSquares(const Problem& problem, const Factor& factor, Penalty penalty);

}  // namespace downhill

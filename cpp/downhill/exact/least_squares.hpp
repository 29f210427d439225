#pragma once

#include "downhill/problem/problem.hpp"

namespace downhill {

struct Minimum {
  Position position;
  double cost = 0;
};

/// Factors the problem's reduction with this ridge, and finds which terms are dependent.
Factor factorize(const Problem& problem, double ridge);

/// The minimum of the squared loss, to about the last digit that the data allows.
Job<Minimum> solveLeastSquares(const Problem& problem, const Factor& factor, double ridge);

}  // namespace downhill

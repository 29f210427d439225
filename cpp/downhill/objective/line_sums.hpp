#pragma once

#include "downhill/loss/loss.hpp"
#include "downhill/objective/objective.hpp"

namespace downhill {

/// Points (u, y), where u = x − centre.
struct LinePoints {
  const double* x;
  const double* y;
  Index count;
  double centre = 0;
};

/// Σloss(r), Σslope(r) and Σslope(r)·u.
struct LineSums {
  double loss = 0;
  double slope = 0;
  double moment = 0;
};

/// A straight line's pass, r = intercept + weight·u − y, in one loop with no block in between.
LineSums sumAlongLine(const LinePoints& points, double intercept, double weight, const Loss& loss, Need need);

}  // namespace downhill

#pragma once

#include "downhill/problem/objective.hpp"

namespace downhill {

using WideVector = std::vector<Wide<double>>;

/// The squared loss and its gradient. Near the optimum the gradient is all cancellation, hence the precision.
Job<Evaluation> evaluateWide(const Terms& terms, const Rows& rows, const WideVector& scaled, double ridge);

}  // namespace downhill

#pragma once

#include "downhill/model/linear/linear_model.hpp"

namespace downhill {

/// A quicker way to a line's reduction: plain sums in one pass. They lose nothing, as 1 and z are at right
/// angles, except that the residual is found by subtraction. So there is no result for a very close fit, or
/// for rows that z does not centre.
Job<std::optional<Matrix>> reduceLine(const Basis& line, const Rows& rows, double yOffset);

}  // namespace downhill

#pragma once

#include "downhill/model/linear/linear_model.hpp"

namespace downhill {

/// A quicker way to a reduction's triangle: Cholesky's factor of plain sums of products. Those square the
/// condition number, and find the residual by subtraction. So there is no result where the terms are much
/// alike or the fit is very close.
Job<std::optional<Matrix>> reduceByGram(const LinearModel& model, const Rows& rows, double yOffset);

}  // namespace downhill

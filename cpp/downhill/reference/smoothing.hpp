#pragma once

#include "downhill/reference/problem.hpp"

namespace downhill {

/// A minimum of a linear model's Huber or absolute cost, by Madsen and Nielsen's finite smoothing. As δ
/// shrinks, Huber/δ tends to the absolute loss, and its minimum moves along straight pieces. So this follows
/// it down from `from`, and extends the last piece to the end.
/// The residuals at `from` are of about the size `reach`, and those of ordinary rows at most `ordinary`.
Job<Minimum> minimizeBySmoothing(const Problem& problem, const Pass& objective, Vector from, double reach,
                                 double ordinary);

}  // namespace downhill

#pragma once

#include "downhill/descent/curvature.hpp"

namespace downhill {

/// Fills in the schedule, given the squared loss's curvature. Returns the rate that "auto" stands for.
double tune(const Problem& problem, const Options& options, const Curvature& curvature, Settings& settings);

}  // namespace downhill

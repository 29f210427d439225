#pragma once

#include "downhill/descent/options.hpp"
#include "downhill/insight/curvature.hpp"

namespace downhill {

/// Settings with the plain defaults filled in, but no schedule yet.
Settings takeGivenOptions(const Problem& problem, const Options& options);

/// Fills in the schedule, given the squared loss's curvature. Returns the rate that "auto" stands for.
double tune(const Problem& problem, const Options& options, const Curvature& curvature, Settings& settings);

/// The work of one step.
double stepWork(const Problem& problem, const Settings& settings);

/// The first step by which this many epochs are complete.
Step endOfEpoch(const Problem& problem, const Settings& settings, Step epochs);

}  // namespace downhill

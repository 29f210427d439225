#pragma once

#include "downhill/descent/options.hpp"
#include "downhill/reference/problem.hpp"

namespace downhill {

/// About the most nanoseconds that a step takes.
double stepWork(const Problem& problem, const Settings& settings);

/// The steps that are wanted, or as many as take a few seconds, rounded down.
Step affordableSteps(const Problem& problem, const Settings& settings, double wanted);

/// As many of five million as can be afforded.
Step defaultMaxSteps(const Problem& problem, const Settings& settings);

/// The first step by which this many epochs are complete.
Step endOfEpoch(const Problem& problem, const Settings& settings, Step epochs);

}  // namespace downhill

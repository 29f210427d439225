#pragma once

#include "downhill/descent/tuning/curvature.hpp"

namespace downhill {

/// The rates that suit a run, whichever it has been given.
struct AutoRates {
  /// One that can be kept up. "auto" stands for it when a schedule or a decay is given.
  double steady = 0;
  /// The first rate when the whole schedule is automatic. It is higher where it can then be made to fall.
  double opening = 0;
};

/// Fills in the schedule and the step limit, given the squared loss's curvature.
AutoRates tune(const Problem& problem, const Options& options, const Curvature& curvature,
               Settings& settings);

}  // namespace downhill

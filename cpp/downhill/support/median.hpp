#pragma once

#include "downhill/support/algebra.hpp"
#include "downhill/support/job.hpp"

namespace downhill {

/// Reorders `values`, which must not be empty. Unlike std::nth_element, it can pause.
Job<double> median(Vector& values);

}  // namespace downhill

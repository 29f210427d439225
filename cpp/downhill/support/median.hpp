#pragma once

#include "downhill/support/algebra.hpp"
#include "downhill/support/job.hpp"

namespace downhill {

/// The value that would be at `rank` if they were sorted. It reorders them. Unlike std::nth_element, it can
/// pause.
Job<double> select(Vector& values, Index rank);

/// Of an even number of values, the lower of the middle two: their mean could be half an outlier.
inline Job<double> median(Vector& values) { return select(values, (values.size() - 1) / 2); }

}  // namespace downhill

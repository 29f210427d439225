#pragma once

#include "downhill/data/rows.hpp"

namespace downhill {

/// The median absolute deviation (MAD) of normal noise, in standard deviations.
inline constexpr double kNormalMad = 0.6745;

/// The summary of y, with its mean and sd held near what the median and the MAD suggest.
Summary withoutOutliers(const Rows& rows, Summary y);

}  // namespace downhill

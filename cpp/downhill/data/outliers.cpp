#include "downhill/data/outliers.hpp"

#include "downhill/support/median.hpp"

namespace downhill {

Summary withoutOutliers(const Rows& rows, Summary y) {
  // Only a rough scale is wanted, so evenly spaced rows will do.
  Vector sample(std::min(rows.count, kManyRows));
  const double stride = rows.size() / static_cast<double>(sample.size());
  for (Index i = 0; i < sample.size(); ++i) {
    sample[i] = rows.y()[static_cast<Index>(static_cast<double>(i) * stride)];
  }
  const double centre = median(sample).finish();
  sample = (sample.array() - centre).abs();
  double deviation = median(sample).finish();
  if (deviation == 0) {
    // Most values are equal, which leaves as a scale their size and the nearest other value.
    deviation = centre == 0 ? kInfinity : std::abs(centre);
    for (const double each : sample) deviation = each > 0 ? std::min(deviation, each) : deviation;
  }
  // Without outliers the sd is within three times this estimate of it, and stays as it is.
  const double limit = 3 * deviation / kNormalMad;
  y.sd = std::min(y.sd, limit);
  y.mean = std::clamp(y.mean, centre - limit, centre + limit);
  return y;
}

}  // namespace downhill

#include "downhill/insight/section.hpp"

#include <numbers>

namespace downhill {

Section::Section(const Problem& problem, Matrix axes) : problem_(problem), axes_(std::move(axes)) {
  if (problem.isSquared()) return;
  constexpr Index kMostRows = 2048;
  const Rows& rows = problem.data.fitted;
  const Index count = std::min(rows.count, kMostRows);
  misses_.resize(count);
  changes_.resize(count, 2);
  for (Index i = 0; i < count; ++i) {
    // Steps of the golden ratio spread evenly over the rows, and fall in with no period that they may have.
    const double place = std::fmod(static_cast<double>(i) * std::numbers::phi, 1.0);
    const Index row = count == rows.count ? i : static_cast<Index>(place * rows.size());
    const Vector terms = problem.terms.at(rows.column(0) + row, rows.cells.rows());
    misses_[i] = rows.y()[row] - terms.dot(problem.best.position.scaled);
    for (const Index axis : {0, 1}) changes_(i, axis) = terms.dot(axes_.col(axis));
  }
  work_ = static_cast<double>(count * (100 + 10 * problem.terms.count()));
}

Vector Section::quadraticError(const Point& offset) const {
  return times(problem_.factor.upper(), times(axes_, offset));
}

LineSums Section::sumAt(double distance) const {
  return sumAlongLine(problem_.loss, along_.data(), misses_.data(), along_.size(), 0, 0, distance);
}

void Section::aim(const Point& direction) {
  work_ += 500 + square(static_cast<double>(axes_.rows())) + 2.0 * static_cast<double>(misses_.size());
  if (problem_.isSquared()) {
    curvature_ = quadraticError(direction).squaredNorm();
    return;
  }
  along_ = times(changes_, direction);
  atOptimum_ = sumAt(0);
  const Index penalized = problem_.terms.count() - problem_.terms.first();
  const Vector change = times(axes_, direction).tail(penalized);
  curvature_ = problem_.ridge * change.squaredNorm();
  // A sample has an optimum of its own. Taking its tilt away puts that on the true one.
  const bool sampled = along_.size() < problem_.data.fitted.count;
  slope_ = sampled ? -atOptimum_.moment / static_cast<double>(along_.size())
                   : problem_.ridge * change.dot(problem_.best.position.scaled.tail(penalized));
}

Section::Height Section::at(double distance) const {
  Height height{distance * (slope_ + curvature_ * distance / 2), slope_ + curvature_ * distance};
  if (problem_.isSquared()) return height;
  const LineSums sums = sumAt(distance);
  const auto count = static_cast<double>(along_.size());
  height.excess += (sums.loss - atOptimum_.loss) / count;
  height.slope += sums.moment / count;
  return height;
}

double Section::distanceTo(double level, double limit) {
  if (problem_.isSquared())
    return curvature_ > 0 ? std::min(limit, std::sqrt(2 * level / curvature_)) : limit;
  // The cost is convex, so Newton's method closes in from outside and never overshoots.
  double distance = limit;
  for (int turn = 0; turn < 40; ++turn) {
    const auto [excess, slope] = at(distance);
    work_ += 30 + static_cast<double>(along_.size());
    if (!(excess > level && slope > 0)) break;
    distance = std::max(distance - (excess - level) / slope, 1e-6 * distance);
    if (excess < 1.01 * level) break;
  }
  return distance;
}

}  // namespace downhill

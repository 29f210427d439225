#pragma once

#include "downhill/objective/line_sums.hpp"
#include "downhill/reference/problem.hpp"

namespace downhill {

/// The excess cost along rays from the optimum, within the plane of two scaled directions, for a linear
/// model. It is exact for the squared loss. For the others, large data is represented by a few thousand rows.
class Section {
 public:
  using Point = Eigen::Vector2d;

  /// The plane's directions are the columns of `axes`.
  Section(const Problem& problem, Matrix axes);

  /// √(2·excess) of the squared loss at this offset, which is linear along a ray.
  [[nodiscard]] Vector quadraticError(const Point& offset) const;

  /// Chooses the ray. Distances along it are in multiples of `direction`.
  void aim(const Point& direction);

  struct Height {
    double excess;
    double slope;
  };
  [[nodiscard]] Height at(double distance) const;

  /// How far along the ray the excess reaches `level`, looking no further than `limit`.
  double distanceTo(double level, double limit);

  /// The work done since this was last called.
  double takeWork() { return std::exchange(work_, 0); }

 private:
  [[nodiscard]] LineSums sumAt(double distance) const;

  [[nodiscard]] bool isQuadratic() const { return problem_.objective->asQuadratic() != nullptr; }

  const Problem& problem_;
  Matrix axes_;
  /// For each row: y less the best prediction, and how the prediction changes along each axis and the ray.
  Vector misses_;
  Matrix changes_;
  Vector along_;
  LineSums atOptimum_;
  /// The part that is exactly slope·t + curvature·t²/2.
  double slope_ = 0;
  double curvature_ = 0;
  double work_ = 0;
};

}  // namespace downhill

#pragma once

#include "downhill/objective/evaluator.hpp"
#include "downhill/objective/line_minimum.hpp"
#include "downhill/optimizer/method.hpp"

namespace downhill {

/// θ ← θ − α·g, with the α that gives the lowest cost. Cauchy's steepest descent.
struct LineSearch : Method {
  static constexpr Traits kTraits{.name = "line-search", .findsRate = true};

  explicit LineSearch(const Constants& /*constants*/) {}

  static Job<> findMove(const Evaluator& here, Update& update) {
    // A gradient of size 1 keeps the squares from overflowing.
    const double size = largestMagnitude(update.gradient);
    const Vector unit = update.gradient / size;
    const Vector direction = -times(here.coordinates().axes, unit);
    // α = gᵀg/gᵀHg is exact for a quadratic. Any other cost curves less, so it is a safe first guess.
    const double bend = times(here.hessianRoot(), direction).squaredNorm();
    update.rate = unit.squaredNorm() / bend;
    if (!std::isfinite(update.rate)) {
      update.rate = 0;
    } else if (here.objective().asQuadratic() == nullptr) {
      // Close enough that successive gradients are at right angles to ten digits.
      constexpr double kTolerance = 1e-10;
      const double guess = size * unit.squaredNorm() / bend;
      const LineMinimum found =
          co_await searchLine(here.objective(), here.point(), here.result(), direction, guess, kTolerance);
      update.rate = found.distance / size;
    }
    update.move = update.gradient * update.rate;
    co_await Spend(300);
    co_return {};
  }
};

}  // namespace downhill

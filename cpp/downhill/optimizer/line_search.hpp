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
    const double size = update.gradient.cwiseAbs().maxCoeff();
    Vector& work = update.move;
    work = update.gradient / size;
    const double length = work.squaredNorm();
    multiplyUpper(here.coordinates().axes, work);
    multiplyUpper(here.hessianRoot(), work);
    // α = gᵀg/gᵀHg is exact for a quadratic. Any other cost curves less, so it is a safe first guess.
    update.rate = length / work.squaredNorm();
    if (!std::isfinite(update.rate)) {
      update.rate = 0;
    } else if (here.objective().asQuadratic() == nullptr) {
      return search(here, size, size * length / work.squaredNorm(), update);
    }
    update.move = update.gradient * update.rate;
    return Job<>::done(50 + 2 * square(static_cast<double>(work.size())));
  }

 private:
  static Job<> search(const Evaluator& here, double size, double guess, Update& update) {
    // Close enough that successive gradients are at right angles to ten digits.
    constexpr double kTolerance = 1e-10;
    const Vector direction = -times(here.coordinates().axes, update.gradient / size);
    const LineMinimum found =
        co_await searchLine(here.objective(), here.point(), here.result(), direction, guess, kTolerance);
    update.rate = found.distance / size;
    update.move = update.gradient * update.rate;
    co_return {};
  }
};

}  // namespace downhill

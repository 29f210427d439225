#include "downhill/reference/problem.hpp"

namespace downhill {

Position Problem::locate(Space space, const Vector& parameters, const Coordinates& by) const {
  Vector scaled;
  by.toScaled(parameters, scaled);
  const auto in = [&](Space other) {
    return other == space ? parameters : times(coordinates(other).inverse, scaled);
  };
  return {in(Space::kRaw), scaled, in(Space::kWhitened)};
}

double Problem::excess(const Vector& scaled, const Evaluation& evaluation) const {
  if (evaluation.excess) return *evaluation.excess;
  // The allowance for rounding keeps a run from seeming closer than it is.
  double excess = evaluation.cost - best().cost + 8 * kEpsilon * best().cost;
  // A far outlier makes both costs so large that their difference is mostly rounding. On a convex cost the
  // tangent gives a bound too, and that one keeps its digits.
  if (objective->shape().convex) {
    excess = std::min(excess, evaluation.gradient.dot(scaled - best().position.scaled));
  }
  return std::max(0.0, excess);
}

Job<double> Problem::heldOutCost(const Vector& scaled) const {
  if (heldOutReduction) co_return keepFinite(heldOutReduction->meanSquare(scaled) / 2);
  const Pass heldOut(*model, data.heldOut, loss);
  co_return keepFinite((co_await heldOut(scaled)).cost);
}

Equation Problem::equation(const Position& position, bool preferCentre) const {
  // A curve that is far from the data is drawn on its own scale, if at all.
  const double height = std::max({y().high - y().low, y().spread(), distanceFromBest(position.scaled)});
  return writeEquation(*model->asLinear(), data.summaries, position.raw, position.scaled, height,
                       preferCentre);
}

Position Problem::pull(const Vector& scaled, double x, double y) const {
  const Rows point{Matrix{{x, y}}, 1};
  Block block(model->count(), point);
  model->linearize(point, 0, scaled, block);
  const Vector direction = block.derivatives(0);
  const double distance = -block.residual(0) / direction.squaredNorm();
  // Without an intercept, no curve can be moved at x = 0.
  return locate(Space::kScaled, std::isfinite(distance) ? Vector(scaled + distance * direction) : scaled);
}

}  // namespace downhill

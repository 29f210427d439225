#include "downhill/problem/problem.hpp"

namespace downhill {

double Problem::evaluationWork() const {
  return isSquared() ? 300 + 2 * square(static_cast<double>(terms.count())) : objective().passWork();
}

Job<Problem::Standing> Problem::evaluate(const Vector& scaled) const {
  if (isSquared()) {
    const Vector error = times(factor.upper(), scaled - best.position.scaled);
    const double excess = error.squaredNorm() / 2;
    co_await Spend(evaluationWork());
    co_return Standing{{best.cost + excess, transposeTimes(factor.upper(), error)}, excess};
  }
  const Objective direct = objective();
  Evaluation evaluation = co_await direct.evaluate(scaled);
  // A far outlier makes both costs so large that their difference is mostly rounding. The cost is convex, so
  // the tangent gives a bound too, and that one keeps its digits.
  const double difference = evaluation.cost - best.cost + 8 * kEpsilon * best.cost;
  const double tangent = evaluation.gradient.dot(scaled - best.position.scaled);
  const double excess = std::max(0.0, std::min(difference, tangent));
  co_return Standing{std::move(evaluation), excess};
}

Job<std::optional<double>> Problem::heldOutCost(const Vector& scaled) const {
  if (data.heldOut.count == 0) co_return std::nullopt;
  if (isSquared()) co_return keepFinite(heldOutReduction.meanSquare(scaled) / 2);
  const Objective heldOut{terms, data.heldOut, loss};
  co_return keepFinite((co_await heldOut.evaluate(scaled)).cost);
}

Position Problem::pull(const Vector& scaled, double x, double y) const {
  const Vector row = terms.at(&x);
  const double distance = (y - row.dot(scaled)) / row.squaredNorm();
  // Without an intercept, no curve can be moved at x = 0.
  return terms.locate(Space::kScaled, std::isfinite(distance) ? Vector(scaled + distance * row) : scaled);
}

}  // namespace downhill

#include "downhill/exact/robust.hpp"

#include "downhill/problem/line_search.hpp"
#include "downhill/support/median.hpp"

namespace downhill {
namespace {

/// Newton's method on a Huber loss, whose curvature comes from the rows within δ. The cost is piecewise
/// quadratic, so this ends exactly once those rows are the right ones. `reach` is a typical residual.
Job<Vector> minimizeHuber(const Problem& problem, const Objective& huber, Vector scaled, double reach) {
  const Index count = problem.terms.count();
  // A trace of every row's curvature gives a direction even when too few rows are within δ.
  Matrix curvature(2 * count, count);
  curvature.bottomRows(count) =
      problem.reduction.ofTerms() * std::sqrt(1e-7 * std::min(1.0, huber.loss.delta / reach));

  Evaluation here = co_await huber.evaluate(scaled);
  for (Index iteration = 0; iteration < 50 + 10 * count; ++iteration) {
    const Matrix within = co_await reduceWithin(huber.terms, huber.rows, scaled, huber.loss.delta);
    curvature.topRows(count) = within;
    const Factor factor(withRidge(curvature, huber.terms, huber.ridge), problem.factor);
    const Vector direction = -factor.solveNormal(here.gradient);
    co_await Spend(2000 + 3 * std::pow(static_cast<double>(count), 3));

    const double promised = -direction.dot(here.gradient);
    const double rounding = square(kEpsilon * scaled.norm());
    if (!(promised > 1e-24 * here.cost)) break;
    LineMinimum found = co_await searchLine(huber, scaled, here, direction, 1, 0.1);
    scaled += found.distance * direction;
    here = std::move(found.there);
    if (promised * found.distance <= kEpsilon * here.cost + rounding) break;
  }
  co_return scaled;
}

}  // namespace

Job<double> defaultDelta(const Problem& problem, const Minimum& leastSquares) {
  constexpr Index kChunk = 65'536;
  Vector deviations = co_await residuals(problem.terms, problem.data.fitted, leastSquares.position.scaled);
  const double centre = co_await median(deviations);
  for (Index first = 0; first < deviations.size(); first += kChunk) {
    auto chunk = deviations.segment(first, std::min(kChunk, deviations.size() - first)).array();
    chunk = (chunk - centre).abs();
    co_await Spend(static_cast<double>(chunk.size()));
  }
  const double delta = 1.345 * co_await median(deviations) / 0.6745;

  // When most residuals are equal, the MAD measures only rounding.
  const double rounding = 1e-13 * problem.y().rms();
  if (delta > rounding) co_return delta;
  const double rms = std::sqrt(2 * leastSquares.cost);
  co_return rms > rounding ? rms : problem.y().spread();
}

Job<Minimum> solveRobust(const Problem& problem, const Minimum& leastSquares) {
  const Objective objective = problem.objective();
  if (leastSquares.cost == 0 && problem.ridge == 0) co_return leastSquares;

  // As δ shrinks, Huber/δ tends to the absolute loss, and its minimum moves along straight pieces. So follow
  // it down, and extend the last piece to the end (Madsen and Nielsen's finite smoothing).
  constexpr double kShrink = 0.125;
  const bool absolute = problem.loss.kind == LossKind::kAbsolute;
  const double goal = absolute ? 0 : problem.loss.delta;
  const double reach = problem.ridge > 0 ? std::max(problem.yScale(), std::sqrt(2 * leastSquares.cost))
                                         : std::sqrt(2 * leastSquares.cost);
  const double smallest = std::max(1e-12 * reach, 16 * kEpsilon * leastSquares.position.scaled.norm());

  Vector scaled = leastSquares.position.scaled;
  Vector solved = scaled;
  Vector drift = Vector::Zero(scaled.size());
  double solvedDelta = kInfinity;
  // A ridge may move the optimum far from least squares, and Newton needs many rows within δ to go far.
  const double widest = problem.ridge > 0 ? reach : kShrink * reach;
  for (double delta = std::max(goal, widest);; delta = std::max(goal, kShrink * delta)) {
    const double ridge = problem.ridge * (absolute ? delta : delta / goal);
    const Objective smoothed{problem.terms, problem.data.fitted, {LossKind::kHuber, delta}, ridge};
    if (std::isfinite(solvedDelta)) scaled = solved + (delta - solvedDelta) * drift;
    scaled = co_await minimizeHuber(problem, smoothed, scaled, reach);
    drift = (scaled - solved) / (delta - solvedDelta);
    solved = scaled;
    solvedDelta = delta;
    if (delta <= std::max(goal, smallest)) break;
  }

  double cost = (co_await objective.evaluate(solved)).cost;
  if (solvedDelta > goal) {
    scaled = solved + (goal - solvedDelta) * drift;
    const double extended = (co_await objective.evaluate(scaled)).cost;
    if (extended <= cost) {
      solved = scaled;
      cost = extended;
    }
  }
  co_return Minimum{{problem.terms.unscale(solved), solved}, cost};
}

}  // namespace downhill

#include "downhill/exact/robust.hpp"

#include "downhill/problem/line_search.hpp"
#include "downhill/support/median.hpp"

namespace downhill {
namespace {

/// The median absolute deviation (MAD) of normal noise, in standard deviations.
constexpr double kNormalMad = 0.6745;

/// Newton's method on a Huber loss, whose curvature comes from the rows within δ. The cost is piecewise
/// quadratic, so this ends exactly once those rows are the right ones. `reach` is a typical residual.
Job<Vector> minimizeHuber(const Problem& problem, const Objective& huber, Vector scaled, double reach) {
  const Index count = problem.terms.count();
  // A trace of every row's curvature gives a direction even when too few rows are within δ.
  Matrix curvature(2 * count, count);
  curvature.bottomRows(count) =
      problem.reduction.ofTerms() * std::sqrt(1e-7 * std::min(1.0, huber.loss.delta / reach));

  Evaluation here = co_await huber.evaluate(scaled);
  // Progress is measured against the cost of the ordinary rows, since a far outlier's would drown it.
  const double ordinaryCost = std::min(here.cost, huber.loss.value(reach));
  for (Index iteration = 0; iteration < 50 + 10 * count; ++iteration) {
    const Matrix within = co_await reduceWithin(huber.terms, huber.rows, scaled, huber.loss.delta);
    curvature.topRows(count) = within;
    const Factor factor(withRidge(curvature, huber.terms, huber.ridge), problem.factor);
    const Vector direction = -factor.solveNormal(here.gradient);
    co_await Spend(2000 + 3 * std::pow(static_cast<double>(count), 3));

    const double promised = -direction.dot(here.gradient);
    const double rounding = square(kEpsilon * scaled.norm());
    if (!(promised > 1e-24 * ordinaryCost)) break;
    LineMinimum found = co_await searchLine(huber, scaled, here, direction, 1, 0.1);
    scaled += found.distance * direction;
    here = std::move(found.there);
    if (promised * found.distance <= kEpsilon * ordinaryCost + rounding) break;
  }
  co_return scaled;
}

/// A minimum of a robust objective. As δ shrinks, Huber/δ tends to the absolute loss, and its minimum moves
/// along straight pieces. So this follows it down from `from`, whose residuals are of about the size `reach`,
/// and extends the last piece to the end (Madsen and Nielsen's finite smoothing).
Job<Minimum> followPath(const Problem& problem, const Objective& objective, Vector from, double reach) {
  constexpr double kShrink = 0.125;
  const bool absolute = objective.loss.kind == LossKind::kAbsolute;
  const double goal = absolute ? 0 : objective.loss.delta;
  const double ordinary = std::min(reach, problem.yScale());

  Vector solved = std::move(from);
  Vector drift = Vector::Zero(solved.size());
  double solvedDelta = kInfinity;
  // A ridge may move the optimum far from least squares, and Newton needs many rows within δ to go far.
  const double widest = objective.ridge > 0 ? reach : kShrink * reach;
  for (double delta = std::max(goal, widest);; delta = std::max(goal, kShrink * delta)) {
    const double ridge = objective.ridge * (absolute ? delta : delta / goal);
    const Objective smoothed{problem.terms, problem.data.fitted, {LossKind::kHuber, delta}, ridge};
    Vector scaled = solved;
    if (std::isfinite(solvedDelta)) scaled += (delta - solvedDelta) * drift;
    scaled = co_await minimizeHuber(problem, smoothed, scaled, std::max(delta, ordinary));
    drift = (scaled - solved) / (delta - solvedDelta);
    solved = scaled;
    solvedDelta = delta;
    if (delta <= std::max({goal, 1e-12 * ordinary, 16 * kEpsilon * solved.norm()})) break;
  }

  double cost = (co_await objective.evaluate(solved)).cost;
  if (solvedDelta > goal) {
    const Vector extended = solved + (goal - solvedDelta) * drift;
    const double extendedCost = (co_await objective.evaluate(extended)).cost;
    if (extendedCost <= cost) {
      solved = extended;
      cost = extendedCost;
    }
  }
  co_return Minimum{{problem.terms.unscale(solved), solved}, cost};
}

/// The standard deviation that the median |residual| implies. The absolute loss's fit passes through one row
/// for each term, and those say nothing about the noise.
Job<double> noiseAbout(const Problem& problem, const Vector& scaled) {
  Vector sizes = co_await residuals(problem.terms, problem.data.fitted, scaled);
  sizes = sizes.cwiseAbs();
  const Index exact = std::min(problem.factor.rank(), sizes.size() - 1);
  co_return co_await select(sizes, exact + (sizes.size() - exact - 1) / 2) / kNormalMad;
}

}  // namespace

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

Job<double> defaultDelta(const Problem& problem, const Minimum& leastSquares) {
  const Summary& y = problem.typicalY;
  const double rounding = 1e-13 * y.rms() + 1e-10 * y.sd;
  double noise = std::sqrt(2 * leastSquares.cost);
  if (noise <= rounding) co_return y.spread();

  // On many rows the absolute loss is slow to fit, and Huber's with a δ well within the noise is as good.
  const bool many = problem.data.fitted.count > kManyRows;
  Vector scaled = leastSquares.position.scaled;
  for (double narrow = kInfinity; narrow > noise / 4 && noise > rounding;) {
    narrow = many ? noise / 8 : 0;
    const Loss loss = many ? Loss{LossKind::kHuber, narrow} : Loss{LossKind::kAbsolute};
    const Objective objective{problem.terms, problem.data.fitted, loss};
    scaled = (co_await followPath(problem, objective, scaled, noise)).position.scaled;
    noise = co_await noiseAbout(problem, scaled);
  }
  // Where most rows lie exactly on one curve, a small δ keeps the fit close to it.
  co_return noise > rounding ? 1.345 * noise : y.spread() / 100;
}

Job<Minimum> solveRobust(const Problem& problem, const Minimum& leastSquares) {
  if (leastSquares.cost == 0 && problem.ridge == 0) co_return leastSquares;
  const double residual = std::sqrt(2 * leastSquares.cost);
  const double reach = problem.ridge > 0 ? std::max(problem.yScale(), residual) : residual;
  const Objective objective = problem.objective();
  co_return co_await followPath(problem, objective, leastSquares.position.scaled, reach);
}

}  // namespace downhill

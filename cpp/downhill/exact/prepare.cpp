#include "downhill/exact/prepare.hpp"

#include "downhill/exact/robust.hpp"

namespace downhill {
namespace {

/// Whether a size is within 10^±exponent. NaN is not.
bool isWithin(double size, double exponent) { return std::abs(std::log10(size)) <= exponent; }

/// Costs are squares of y, and coefficients and gradients are y times a power of x. All of them need room
/// in a double, with some to spare for a run that overshoots.
std::optional<Fault::Kind> findOutOfRange(const Problem& problem, const Model& model) {
  const double y = problem.y().size();
  if (!isWithin(y, 125)) return Fault::Kind::kYOutOfRange;
  for (const Matrix* map : {&problem.terms.toScaled(), &problem.terms.toRaw()}) {
    for (const double entry : {largestMagnitude(*map), map->diagonal().minCoeff()}) {
      if (!isWithin(entry, 299) || !isWithin(entry * y, 285)) return Fault::Kind::kXOutOfRange;
    }
  }
  const double delta = model.loss == LossKind::kHuber ? model.delta.value_or(y) : y;
  if (delta < 1e-30 * y) return Fault::Kind::kDeltaOutOfRange;
  const double pull = model.loss == LossKind::kAbsolute ? 1 : std::min(delta, y);
  if (model.ridge > 1e100 || model.ridge * y / pull > 1e100) return Fault::Kind::kRidgeOutOfRange;
  return std::nullopt;
}

/// A ridge decides the terms that the data leaves open, unless it is so weak that rounding would decide
/// instead.
Factor factorizeWithRidge(const Problem& problem, const Factor& unpenalized) {
  if (problem.ridge == 0) return unpenalized;
  const double strength = problem.ridge * (problem.loss.kind == LossKind::kAbsolute ? problem.yScale() : 1);
  if (strength > 1e-18) return factorize(problem, problem.ridge);
  return {withRidge(problem.reduction.triangle, problem.terms, problem.ridge), unpenalized};
}

Job<Minimum> minimize(Problem& problem, const Model& model, const Factor& unpenalized) {
  if (problem.isSquared()) co_return co_await solveLeastSquares(problem, problem.factor, problem.ridge);
  const Minimum leastSquares = co_await solveLeastSquares(problem, unpenalized, 0);
  if (model.loss == LossKind::kHuber) {
    if (model.delta) {
      problem.loss.delta = *model.delta;
    } else {
      problem.loss.delta = co_await defaultDelta(problem, leastSquares);
    }
    problem.best.delta = problem.loss.delta;
  }
  co_return co_await solveRobust(problem, leastSquares);
}

std::optional<double> rSquared(const Problem& problem) {
  const double variation = square(problem.terms.intercept ? problem.y().sd : problem.y().rms());
  if (variation == 0) return std::nullopt;
  // With only the intercept decided, the fit is the mean, which explains nothing.
  if (problem.isSquared() && problem.terms.intercept && problem.factor.rank() == 1) return 0;
  if (problem.isSquared() && problem.ridge == 0) return std::max(0.0, 1 - 2 * problem.best.cost / variation);
  return 1 - problem.reduction.meanSquare(problem.best.position.scaled) / variation;
}

Job<Result<SharedProblem>> solve(Table table, Model model) {
  Result<Dataset> data = co_await sortRows(std::move(table));
  if (!data) co_return std::unexpected(data.error());

  const auto shared = std::make_shared<Problem>();
  Problem& problem = *shared;
  problem.data = std::move(*data);
  problem.terms = Terms(model, std::span(problem.data.summaries).first(problem.data.fitted.features()));
  problem.loss.kind = model.loss;
  problem.ridge = model.ridge;
  if (const auto kind = findOutOfRange(problem, model)) co_return refuse(*kind);
  problem.typicalY = problem.isSquared() ? problem.y() : withoutOutliers(problem.data.fitted, problem.y());

  const double yOffset = model.intercept ? problem.y().mean : 0;
  problem.reduction = co_await reduce(problem.terms, problem.data.fitted, yOffset);
  if (problem.isSquared() && problem.data.heldOut.count > 0) {
    problem.heldOutReduction = co_await reduce(problem.terms, problem.data.heldOut, yOffset);
  }
  const Factor unpenalized = factorize(problem, 0);
  problem.factor = factorizeWithRidge(problem, unpenalized);

  Minimum minimum = co_await minimize(problem, model, unpenalized);
  if (!minimum.position.raw.allFinite()) co_return refuse(Fault::Kind::kXOutOfRange);
  Optimum& best = problem.best;
  best.position = std::move(minimum.position);
  best.cost = minimum.cost;
  best.heldOutCost = co_await problem.heldOutCost(best.position.scaled);
  best.r2 = rSquared(problem);
  best.rank = static_cast<int>(unpenalized.rank());
  for (int j = 0; j < problem.terms.count(); ++j) {
    if (problem.factor.isDependent(j)) best.dependent.push_back(j);
  }
  best.rowsUsed = static_cast<int>(problem.data.fitted.count);
  best.rowsSkipped = static_cast<int>(problem.data.skipped);
  co_return shared;
}

}  // namespace

Job<Result<SharedProblem>> prepare(Table table, Model model) {
  const auto terms = static_cast<double>(table.cells.cols() + model.degree - 1);
  const double passes = model.loss == LossKind::kSquared ? 0 : model.loss == LossKind::kHuber ? 80 : 300;
  const double work = static_cast<double>(table.cells.rows()) * terms * (0.3 * terms + 8 + passes);
  return solve(std::move(table), model).expecting(work);
}

}  // namespace downhill

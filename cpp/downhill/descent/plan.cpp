#include "downhill/descent/plan.hpp"

#include "downhill/descent/tuning.hpp"

namespace downhill {
namespace {

Vector findBounds(const Problem& problem, Space space) {
  // What a unit of each parameter adds, at most, to each kind of figure.
  const Matrix scaled = problem.terms.axes(space).cwiseAbs();
  const Matrix factor = problem.factor.upper().cwiseAbs();
  const Matrix error = product(factor, scaled);
  const Matrix gradient = product(factor.transpose(), error);
  const double toRaw = space == Space::kRaw ? 0 : 1;

  Vector bounds(scaled.cols());
  for (Index j = 0; j < bounds.size(); ++j) {
    const double squared = std::max(scaled.col(j).maxCoeff(), error.col(j).maxCoeff());
    const double raw = std::max(1.0, toRaw * largestMagnitude(problem.terms.toRaw().col(j)));
    const double rawGradient = std::max(1.0, largestMagnitude(problem.terms.toScaled()));
    bounds[j] = std::min({1e145 / squared, 1e300 / raw, 1e295 / rawGradient / gradient.col(j).maxCoeff()});
  }
  return bounds;
}

}  // namespace

Position Plan::locate(const Vector& parameters) const {
  if (!isRaw()) return problem->terms.locate(Space::kScaled, parameters);
  return {parameters, anchor.scaled + times(problem->terms.toScaled(), parameters - anchor.raw)};
}

Position Plan::convertGradient(const Vector& scaled) const {
  return {transposeTimes(problem->terms.toScaled(), scaled), scaled};
}

Result<Plan> makePlan(SharedProblem problem, const Options& options) {
  Settings settings = takeGivenOptions(*problem, options);
  Vector bounds = findBounds(*problem, settings.space);
  const auto isInBounds = [&](const Position& position) {
    return (position.in(settings.space).array().abs() < bounds.array()).all();
  };
  const bool raw = settings.space == Space::kRaw;
  const auto outOfRange = refuse(raw ? Fault::Kind::kScalingOutOfRange : Fault::Kind::kYOutOfRange);
  if (!isInBounds(problem->best.position)) return outOfRange;
  if (!isInBounds(settings.start)) return refuse(Fault::Kind::kStartOutOfRange);

  const Curvature curvature = measureCurvature(*problem, settings.space, 1);
  if (!(std::abs(std::log10(curvature.largest)) < 280)) return outOfRange;
  const double autoRate = tune(*problem, options, curvature, settings);
  if (!(std::abs(std::log10(autoRate)) < 295)) return outOfRange;

  const Vector zeros = Vector::Zero(bounds.size());
  Position anchor = settings.startAtOptimum ? settings.start : Position{zeros, zeros};
  const Insight insight = forecast(*problem, settings, curvature, autoRate);
  const Sampler sampler(settings.sampling, settings.seed, problem->data.fitted.count);
  return Plan{std::move(problem), std::move(settings), insight, sampler,
              std::move(bounds),  std::move(anchor)};
}

}  // namespace downhill

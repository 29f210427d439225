#include "downhill/insight/forecast.hpp"

namespace downhill {
namespace {

std::optional<double> ifPositive(double value) {
  return value > 0 && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

/// −log of the factor by which a step shrinks the error along an eigenvector, where a = rate·eigenvalue.
/// That factor is the larger root of z² − (2 − b)z + (1 − b + a). Solving for 1 − z keeps a tiny a's digits.
double speedAlong(const Settings& settings, double a) {
  const double m = settings.carry();
  const double b = 1 - m + a * (settings.method == Method::kNesterov ? 1 + m : 1);
  const double discriminant = square(b) - 4 * a;
  if (discriminant < 0) return -std::log1p(a - b) / 2;
  const double far = (b + std::sqrt(discriminant)) / 2;
  return b < 2 ? -std::log1p(-std::min(1.0, a / far)) : -std::log(far - 1);
}

double speed(const Settings& settings, const Curvature& curvature, double rate) {
  return std::min(speedAlong(settings, rate * curvature.smallest),
                  speedAlong(settings, rate * curvature.largest));
}

double stableLimit(const Settings& settings, const Curvature& curvature) {
  const double m = settings.carry();
  const double allowance = (1 + m) / (settings.method == Method::kNesterov ? 1 + 2 * m : 1);
  return 2 / (curvature.largest / allowance + curvature.ofSampling(settings) / (1 - m));
}

double fastestRate(const Settings& settings, const Curvature& curvature, double limit) {
  if (settings.method != Method::kNesterov) {
    return std::min(limit, 2 * (1 + settings.carry()) / (curvature.largest + curvature.smallest));
  }
  // The speed rises to one peak and falls, so a ternary search finds it.
  Interval range{0, limit};
  for (int turn = 0; turn < 40; ++turn) {
    const double third = (range.high - range.low) / 3;
    if (speed(settings, curvature, range.low + third) < speed(settings, curvature, range.high - third)) {
      range.low += third;
    } else {
      range.high -= third;
    }
  }
  return range.low;
}

/// rate·trace(covariance of a batch's gradient)/4, taking the residuals to be independent of x.
double noiseFloor(const Problem& problem, const Settings& settings, const Curvature& curvature) {
  const double residual = std::sqrt(problem.reduction.meanSquare(problem.best.position.scaled));
  const auto batchSize = static_cast<double>(settings.batchSize);
  const double rate = settings.schedule.rate / (1 - settings.carry());
  const double floor = rate * curvature.meanRow * square(problem.loss.slope(residual)) / (4 * batchSize);
  if (settings.sampling == Sampling::kReplace) return floor;
  // A shuffle's noise cancels over an epoch, if the run remembers that far back.
  const double forgetting = rate * curvature.largest * problem.data.fitted.size() / batchSize;
  return floor * forgetting / (3 + forgetting);
}

}  // namespace

Insight forecast(const Problem& problem, const Settings& settings, const Curvature& curvature,
                 double autoRate) {
  const double millionfold = std::log(1e6);
  const double condition = curvature.largest / curvature.smallest;
  Insight insight;
  if (problem.best.dependent.empty()) insight.conditionNumber = ifPositive(condition);
  insight.rateRange = {autoRate / 1000, autoRate * 100};
  if (settings.isAdaptive()) return insight;
  if (settings.method == Method::kLineSearch) {
    if (problem.isSquared()) {
      insight.forecastSteps =
          ifPositive(std::max(1.0, std::ceil(millionfold / std::log1p(2 / (condition - 1)))));
    }
    return insight;
  }
  if (settings.sampled) insight.noiseFloor = ifPositive(noiseFloor(problem, settings, curvature));
  if (problem.loss.kind == LossKind::kAbsolute) return insight;

  const double limit = stableLimit(settings, curvature);
  insight.largestStableRate = ifPositive(limit);
  insight.rateRange = {std::min(autoRate / 100, limit / 10'000), std::max(4 * limit, 4 * autoRate)};
  if (!problem.isSquared() || settings.sampled) return insight;
  insight.bestRate = ifPositive(fastestRate(settings, curvature, limit));
  if (settings.schedule.isConstant() && settings.schedule.rate < limit) {
    const double steps = millionfold / speed(settings, curvature, settings.schedule.rate);
    insight.forecastSteps = ifPositive(std::max(1.0, std::ceil(steps)));
  }
  return insight;
}

}  // namespace downhill

#include "downhill/insight/judge.hpp"

namespace downhill {
namespace {

/// "Converged" is RMS(prediction − exact prediction) ≤ 5e-6·sd(y) + 1e-13·RMS(y).
constexpr double kConvergedTolerance = 5e-6;
constexpr double kRoundingShare = 1e-13 / kConvergedTolerance;

}  // namespace

Judge::Judge(const Plan& plan) : plan_(plan), problem_(*plan.problem), settings_(plan.settings) {}

/// The loss of an error of that size. For the squared loss, that is the definition restated as a cost.
double Judge::gapWithin(double tolerance) const {
  const Summary& y = problem_.y();
  const double gap = problem_.loss.value(tolerance * (y.sd + kRoundingShare * y.size()));
  // The other losses find their excess by subtraction, which cannot see below the cost's rounding.
  return problem_.isSquared() ? gap : gap + 8 * kEpsilon * problem_.best.cost;
}

void Judge::record(const Checkpoint& here) {
  const Cursor& cursor = here.cursor;
  if (cursor.step == 0) startCost_ = here.state.cost;
  double stride = std::abs(cursor.gradient.dot(cursor.move));
  // Noise is judged at the full rate: a schedule may leave a run resting where the noise had put it.
  if (settings_.sampled && cursor.rate > 0) stride = stride / cursor.rate * settings_.schedule.rate;
  recent_[reviews_++ % kWindow] = {here.state.excess, stride};
  if (reviews_ % kWindow != 0) return;

  double excess = 0;
  for (const Sight& sight : recent_) excess += sight.excess / kWindow;
  if (excess < 0.9 * lowestExcess_) {
    lowestExcess_ = excess;
    lastProgress_ = cursor.step;
  }
}

bool Judge::ruleFires(const State& state) const {
  if (settings_.stopRule == StopRule::kNever) return false;
  if (settings_.startAtOptimum) return true;
  if (settings_.stopRule == StopRule::kOptimum) return state.excess <= gapWithin(settings_.stopTolerance);
  return settings_.stopRule == StopRule::kGradient &&
         (state.gradient.in(settings_.space) / settings_.stopTolerance).squaredNorm() < 1;
}

bool Judge::hasBlownUp(const State& state) const {
  // A step that does not grow with the error cannot run away, however far it overshoots.
  if (settings_.isAdaptive() || (!problem_.isSquared() && problem_.ridge == 0)) return false;
  constexpr Step kStepsToSeeIt = 8;
  const bool last = state.step == settings_.maxSteps;
  const double usual = std::max(startCost_, problem_.loss.value(problem_.y().size()));
  if (state.cost > 1e12 * usual) return state.step >= kStepsToSeeIt || last;
  const bool unstable = settings_.schedule.rate > plan_.insight.largestStableRate.value_or(kInfinity);
  if (!last || !unstable || !problem_.isSquared() || !settings_.schedule.isConstant()) return false;
  return state.cost > (settings_.sampled ? 1000 * usual : startCost_);
}

bool Judge::isConverged(const State& state) const { return state.excess <= gapWithin(kConvergedTolerance); }

bool Judge::hasStalled(const State& state) const {
  const Step step = state.step;
  if (step < std::max<Step>(1000, 3 * lastProgress_)) return false;
  // A falling rate may yet bring progress, and batch AdaGrad's falls by itself until it does.
  const bool smooth = problem_.loss.kind != LossKind::kAbsolute && !settings_.sampled;
  if (smooth && settings_.method == Method::kAdaGrad && !isConverged(state)) return false;
  const Schedule& schedule = settings_.schedule;
  return schedule.isConstant() || schedule.at(step) <= schedule.at(lastProgress_) / 1000;
}

/// Circling is when the latest steps aim about as far as the optimum is, and yet often make the cost rise.
bool Judge::isCircling() const {
  Sight sum;
  int rises = 0;
  const int count = std::min(reviews_, kWindow) / 2;
  for (int age = 0; age < count; ++age) {
    const Sight& sight = recent_[(reviews_ - 1 - age) % kWindow];
    sum.excess += sight.excess;
    sum.stride += sight.stride;
    rises += static_cast<int>(sight.excess > 0.999 * recent_[(reviews_ - 2 - age) % kWindow].excess);
  }
  return count >= 4 && 4 * rises >= count && sum.excess <= 10 * sum.stride / (1 - settings_.carry());
}

Verdict Judge::review(const Checkpoint& here, Halt halt) {
  const State& state = here.state;
  if (halt == Halt::kOutOfBounds) return Verdict::kDiverged;
  record(here);
  if (hasBlownUp(state)) return Verdict::kDiverged;

  const bool converged = isConverged(state);
  if (halt == Halt::kRuleFired || ruleFires(state))
    return converged ? Verdict::kConverged : Verdict::kStoppedEarly;

  const bool last = state.step == settings_.maxSteps;
  const bool stalled = settings_.stopRule == StopRule::kOptimum && hasStalled(state);
  if (!last && !stalled) return Verdict::kRunning;
  if (converged) return Verdict::kConverged;

  // Batch descent on the squared loss either gets there or diverges, so it is never given up as hovering.
  const bool linear = problem_.isSquared() && !settings_.sampled && !settings_.isAdaptive();
  const bool hovering = (last ? !linear || !plan_.insight.forecastSteps : !linear) && isCircling();
  if (hovering) return Verdict::kHovering;
  return last ? Verdict::kOutOfSteps : Verdict::kRunning;
}

}  // namespace downhill

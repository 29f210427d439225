#include "downhill/insight/judge.hpp"

namespace downhill {
namespace {

/// "Converged" is RMS(prediction − exact prediction) ≤ 5e-6·sd(y) + 1e-13·RMS(y).
constexpr double kConvergedTolerance = 5e-6;
constexpr double kRoundingShare = 1e-13 / kConvergedTolerance;

/// A rate that has fallen this many times over has done what it can.
constexpr double kSpentRate = 1000;

}  // namespace

Judge::Judge(const Plan& plan) : plan_(plan), problem_(*plan.problem), settings_(plan.settings) {}

bool Judge::isWithin(double tolerance, const State& state) const {
  const Summary& y = problem_.typicalY;
  const double scale = y.sd + kRoundingShare * y.size();
  // For the squared loss this is the definition, restated as a cost.
  if (state.excess > problem_.loss.value(tolerance * scale)) return false;
  if (problem_.isSquared()) return true;

  // A robust cost can be all but level far from its optimum, so the predictions must be near too: within 1e-3
  // of the scale to have converged. The root is there because on many rows the cost grows as their square.
  const double distance = problem_.distanceFromBest(state.position.scaled);
  if (distance <= std::sqrt(tolerance / 5) * scale) return true;
  // Where the cost is truly level, the run has found another optimum.
  constexpr double kLevel = 1e-6;
  return state.excess <= problem_.loss.value(kLevel * distance);
}

double Judge::usualExcess() const {
  return std::max(startExcess_, problem_.loss.value(problem_.typicalY.size()));
}

void Judge::record(const Checkpoint& here) {
  const Cursor& cursor = here.cursor;
  if (cursor.step == 0) startExcess_ = here.state.excess;
  if (!isConverged(here.state)) arrival_.reset();
  if (!arrival_ && isWithin(kOptimumTolerance, here.state)) arrival_ = cursor.step;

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
  if (settings_.stopRule == StopRule::kOptimum) return isWithin(settings_.stopTolerance, state);
  return settings_.stopRule == StopRule::kGradient &&
         (state.gradient.in(settings_.space) / settings_.stopTolerance).squaredNorm() < 1;
}

bool Judge::hasBlownUp(const State& state) const {
  // A step that does not grow with the error cannot run away, however far it overshoots.
  if (settings_.isAdaptive() || (!problem_.isSquared() && problem_.ridge == 0)) return false;
  constexpr Step kStepsToSeeIt = 8;
  const bool last = state.step == settings_.maxSteps;
  if (state.excess > 1e12 * usualExcess()) return state.step >= kStepsToSeeIt || last;
  const bool unstable = settings_.schedule.rate > plan_.insight.largestStableRate.value_or(kInfinity);
  if (!last || !unstable || !problem_.isSquared() || !settings_.schedule.isConstant()) return false;
  return state.excess > (settings_.sampled ? 1000 * usualExcess() : startExcess_);
}

bool Judge::isConverged(const State& state) const { return isWithin(kConvergedTolerance, state); }

bool Judge::hasStalled(const State& state) const {
  const Step step = state.step;
  if (step < std::max<Step>(1000, 3 * lastProgress_)) return false;
  // A falling rate may yet bring progress, and batch AdaGrad's falls by itself until it does.
  const bool smooth = problem_.loss.kind != LossKind::kAbsolute && !settings_.sampled;
  if (smooth && settings_.method == Method::kAdaGrad && !isConverged(state)) return false;
  const Schedule& schedule = settings_.schedule;
  return schedule.isConstant() || schedule.at(step) <= schedule.at(lastProgress_) / kSpentRate;
}

Judge::Sight Judge::recentMean() const {
  const int count = halfWindow();
  Sight mean;
  for (int age = 0; age < count; ++age) {
    mean.excess += sightAt(age).excess / count;
    mean.stride += sightAt(age).stride / count;
  }
  return mean;
}

/// Circling is when the latest steps aim about as far as the optimum is, and yet often make the cost rise.
bool Judge::isCircling() const {
  const int count = halfWindow();
  int rises = 0;
  for (int age = 0; age < count; ++age) {
    rises += static_cast<int>(sightAt(age).excess > 0.999 * sightAt(age + 1).excess);
  }
  const Sight mean = recentMean();
  return count >= 4 && 4 * rises >= count && mean.excess <= 10 * mean.stride / (1 - settings_.carry());
}

/// Whether a run that circles as its steps run out would have got closer with more of them.
bool Judge::isClosingIn(Step step) const {
  const Schedule& schedule = settings_.schedule;
  if (!schedule.isConstant()) return schedule.at(step) > schedule.rate / kSpentRate;
  // AdaGrad's steps shrink by themselves.
  if (settings_.method == Method::kAdaGrad) return true;
  // Batch descent on the squared loss closes in at any stable rate.
  if (problem_.isSquared() && !settings_.sampled && !settings_.isAdaptive()) {
    return plan_.insight.forecastSteps.has_value();
  }
  // Noise and corners never let a fixed rate settle, unless the fit is perfect.
  const bool restless = settings_.sampled || problem_.loss.kind == LossKind::kAbsolute;
  if (restless && problem_.best.cost > 0) return false;
  // Other swings may be dying down, until the steps have tripled without progress.
  return step < 3 * std::max<Step>(lastProgress_, kWindow);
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
  const bool stalled = hasStalled(state);
  if (!last && !(stalled && settings_.stopRule == StopRule::kOptimum)) return Verdict::kRunning;
  if (converged) return Verdict::kConverged;

  // Batch descent on the squared loss either gets there or diverges, so it is never given up early.
  const bool linear = problem_.isSquared() && !settings_.sampled && !settings_.isAdaptive();
  const bool stuck = (stalled && !linear) || (last && !isClosingIn(state.step));
  if (stuck && isCircling()) {
    // Swings that are wider than the way that there was to go are no hovering near the optimum.
    return recentMean().excess > 2 * usualExcess() ? Verdict::kDiverged : Verdict::kHovering;
  }
  return last ? Verdict::kOutOfSteps : Verdict::kRunning;
}

}  // namespace downhill

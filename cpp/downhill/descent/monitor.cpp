#include "downhill/descent/monitor.hpp"

namespace downhill {
namespace {

/// "Converged" is RMS(prediction − best prediction) ≤ 5e-6·sd(y) + 1e-13·RMS(y). The first part is the five
/// digits that the page shows, and the second is what rounding allows where y is far from 0.
constexpr double kConvergedTolerance = 5e-6;
constexpr double kRoundingShare = 1e-13 / kConvergedTolerance;

}  // namespace

Monitor::Monitor(const Plan& plan)
    : plan_(plan),
      problem_(*plan.problem),
      settings_(plan.settings),
      scale_(problem_.typicalY.sd + kRoundingShare * problem_.typicalY.size()),
      excessAtZero_(problem_.loss.value(problem_.typicalY.size())) {}

Ending Monitor::review(const Checkpoint& here, const Descent& descent, Halt halt) {
  if (halt == Halt::kOutOfBounds) return Ending::kBlowUp;
  record(here, descent.update);
  if (hasBlownUp(here)) return Ending::kBlowUp;
  if (halt == Halt::kRuleFired || ruleFires(here, descent.cost)) return Ending::kStopRule;
  if (here.cursor.step == settings_.maxSteps) return Ending::kStepLimit;
  if (plan_.options.stopRule != StopRule::kOptimum || !isStuck(here)) return Ending::kNone;
  return hasConverged(here) || (!isLinear() && isCircling()) ? Ending::kNoProgress : Ending::kNone;
}

void Monitor::record(const Checkpoint& here, const Update& update) {
  const Step step = here.cursor.step;
  if (step == 0) startExcess_ = here.excess;
  if (arrival_ && !hasConverged(here)) arrival_.reset();
  if (!arrival_ && isWithin(kOptimumTolerance, here)) arrival_ = step;

  double aim = std::abs(update.gradient.dot(update.move));
  // Noise is judged at the full rate: a schedule may leave a run resting where the noise had put it.
  if (settings_.sampled && update.rate > 0) aim = aim / update.rate * settings_.schedule.rate;
  recent_[reviews_++ % kWindow] = {here.excess, aim};
  if (reviews_ % kWindow != 0) return;

  // Noise moves a window's mean by less than this.
  constexpr double kProgress = 0.9;
  double excess = 0;
  for (const Record& each : recent_) excess += each.excess / kWindow;
  if (excess < kProgress * lowestExcess_) {
    lowestExcess_ = excess;
    lastProgress_ = step;
  }
}

bool Monitor::isWithin(double tolerance, const Checkpoint& here) const {
  // For a quadratic this is the definition, restated as a cost.
  if (here.excess > problem_.loss.value(tolerance * scale_)) return false;
  if (problem_.objective->asQuadratic() != nullptr) return true;

  // Another cost can be all but level far from its optimum, so the predictions must be near too: within 1e-3
  // of the scale to have converged. The root is there because on many rows the cost grows as their square.
  const double distance =
      problem_.distanceFromBest(plan_.locate(here.cursor.step, here.cursor.parameters).scaled);
  if (distance <= std::sqrt(tolerance / 5) * scale_) return true;
  // Where the cost is truly level, the run has found another optimum.
  constexpr double kLevel = 1e-6;
  return here.excess <= problem_.loss.value(kLevel * distance);
}

bool Monitor::hasConverged(const Checkpoint& here) const { return isWithin(kConvergedTolerance, here); }

bool Monitor::ruleFires(const Checkpoint& here, const Evaluator& cost) const {
  const StopRule rule = plan_.options.stopRule;
  if (rule == StopRule::kNever) return false;
  if (plan_.options.startAtOptimum) return true;
  if (rule == StopRule::kOptimum) return isWithin(settings_.stopTolerance, here);
  if (rule != StopRule::kGradient) return false;
  Vector gradient;
  cost.readGradient(gradient);
  return isShorterThan(settings_.stopTolerance, gradient);
}

bool Monitor::hasBlownUp(const Checkpoint& here) const {
  // A step that does not grow with the error cannot run away, however far it overshoots.
  if (settings_.method().isAdaptive() || problem_.objective->shape().boundedGradient) return false;
  // An error a million times the usual: no run comes back from that in the steps that it has.
  constexpr double kBlownUp = 1e12;
  // A learner should see the swings grow before the run is stopped.
  constexpr Step kStepsToSeeIt = 8;
  return here.excess > kBlownUp * usualExcess() &&
         here.cursor.step >= std::min(kStepsToSeeIt, settings_.maxSteps);
}

bool Monitor::hasWaitedForProgress(Step step) const {
  return step >= 3 * std::max<Step>(lastProgress_, kWindow);
}

bool Monitor::isStuck(const Checkpoint& here) const {
  // Fewer steps take no time, and show too little of a slow swing.
  constexpr Step kFewestSteps = 1000;
  const Step step = here.cursor.step;
  if (settings_.shortOfSteps || step < kFewestSteps || !hasWaitedForProgress(step)) return false;
  // A falling rate may yet bring progress, and some methods' steps fall by themselves until it does.
  const bool smooth = problem_.objective->shape().smooth && !settings_.sampled;
  if (smooth && settings_.method().anneals && !hasConverged(here)) return false;
  const Schedule& schedule = settings_.schedule;
  return schedule.isConstant() || schedule.at(step) <= schedule.at(lastProgress_) / kSpentRate;
}

bool Monitor::isLinear() const {
  return problem_.objective->asQuadratic() != nullptr && !settings_.sampled &&
         !settings_.method().isAdaptive();
}

Monitor::Record Monitor::recentMean() const {
  const int count = halfWindow();
  Record mean;
  for (int age = 0; age < count; ++age) {
    mean.excess += recordAt(age).excess / count;
    mean.aim += recordAt(age).aim / count;
  }
  return mean;
}

bool Monitor::isCircling() const {
  // Pure noise rises half the time, so a quarter is ample. A cost that hardly falls counts as rising.
  constexpr double kHardlyFalls = 0.999;
  // A run that creeps along a valley is thousands of steps' aim from the optimum, not a few.
  constexpr double kFewSteps = 10;
  const int count = halfWindow();
  int rises = 0;
  for (int age = 0; age < count; ++age) {
    rises += static_cast<int>(recordAt(age).excess > kHardlyFalls * recordAt(age + 1).excess);
  }
  const Record mean = recentMean();
  return count >= 4 && 4 * rises >= count && mean.excess <= kFewSteps * mean.aim / (1 - settings_.carry());
}

}  // namespace downhill

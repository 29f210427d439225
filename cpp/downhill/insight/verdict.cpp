#include "downhill/insight/verdict.hpp"

#include "downhill/insight/forecast.hpp"

namespace downhill {
namespace {

/// Whether the step limit cut short a blow-up that the curvature says was certain.
bool wasBlowingUp(const Run& run) {
  const Plan& plan = run.plan();
  const Schedule& schedule = plan.settings.schedule;
  if (run.steps() < plan.settings.maxSteps || !schedule.isConstant()) return false;
  if (plan.problem->objective->asQuadratic() == nullptr) return false;
  if (schedule.rate <= forecast(plan).largestStableRate.value_or(kInfinity)) return false;
  // For sampled rows that limit is cautious, so the cost must have risen well beyond any noise.
  constexpr double kBeyondNoise = 1000;
  const Monitor& monitor = run.monitor();
  return run.latest().excess >
         (plan.settings.sampled ? kBeyondNoise * monitor.usualExcess() : monitor.startExcess());
}

/// Whether a run that circles as its steps run out would have got closer with more of them.
bool isClosingIn(const Run& run) {
  const Plan& plan = run.plan();
  const Settings& settings = plan.settings;
  const Monitor& monitor = run.monitor();
  if (settings.shortOfSteps) return true;
  if (!monitor.isLinear() && monitor.isStuck(run.latest())) return false;
  const Schedule& schedule = settings.schedule;
  if (!schedule.isConstant()) return schedule.at(run.steps()) > schedule.rate / Monitor::kSpentRate;
  if (settings.method().anneals) return true;
  if (monitor.isLinear()) return forecast(plan).forecastSteps.has_value();
  // Noise and corners never let a fixed rate settle, unless the fit is perfect.
  const bool restless = settings.sampled || !plan.problem->objective->shape().smooth;
  if (restless && plan.problem->best().cost > 0) return false;
  // Other swings may be dying down.
  return !monitor.hasWaitedForProgress(run.steps());
}

}  // namespace

Verdict verdictOf(const Run& run) {
  const Monitor& monitor = run.monitor();
  const Ending ending = run.ending();
  if (ending == Ending::kNone) return Verdict::kRunning;
  if (ending == Ending::kBlowUp || wasBlowingUp(run)) return Verdict::kDiverged;
  if (monitor.hasConverged(run.latest())) return Verdict::kConverged;
  if (ending == Ending::kStopRule) return Verdict::kStoppedEarly;
  if (!monitor.isCircling() || isClosingIn(run)) return Verdict::kOutOfSteps;
  // Swings that are wider than the way that there was to go are no hovering near the optimum.
  return monitor.recentExcess() > 2 * monitor.usualExcess() ? Verdict::kDiverged : Verdict::kHovering;
}

}  // namespace downhill

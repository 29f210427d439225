#include "downhill/descent/kernels/kernels.hpp"

#include "downhill/descent/kernels/line_steps.hpp"
#include "downhill/descent/kernels/pair_steps.hpp"
#include "downhill/descent/kernels/wide_steps.hpp"
#include "downhill/descent/step_limit.hpp"

namespace downhill {
namespace {

/// Rows and rates are prepared this many at a time, which leaves the steps a short loop with no calls in it.
constexpr Index kStretchRows = 1024;

template <Elementwise M>
Kernel chooseKernel(const Plan& plan, const std::optional<SampledRows>& rows, const M& method) {
  const Problem& problem = *plan.problem;
  if (!rows) {
    const bool quadratic = !plan.settings.sampled && problem.objective->asQuadratic() != nullptr;
    return quadratic && problem.model->count() == 2 ? takePairSteps<M, QuadraticGradient> : nullptr;
  }
  if (!problem.model->asLinear()->basis().isLine() || !rows->inRunSpace()) return takeWideSteps<M>;
  if constexpr (!M::kTraits.isAdaptive()) {
    if (plan.settings.batchSize == 1 && method.inertia() && !keepsPlainOrder(plan)) return takeLineSteps<M>;
  }
  return takePairSteps<M, LineBatchGradient>;
}

Kernel chooseKernel(const Plan& /*plan*/, const std::optional<SampledRows>& /*rows*/, const Method& /*method*/) {
  return nullptr;
}

Alarms setAlarms(const Descent& descent) {
  const Plan& plan = descent.plan;
  const double tolerance = plan.settings.stopTolerance;
  // Rounding must not keep an alarm from going off.
  constexpr double kMargin = 1.001;
  Alarms alarms{.squaredSize = square(plan.bounds.minCoeff() / kMargin)};
  if (descent.rule == StopRule::kStep) {
    // The most that a parameter can move while no raw one moves by the tolerance.
    const Matrix fromRaw = product(plan.coordinates.inverse, plan.problem->model->toScaled());
    for (Index j = 0; j < 2; ++j) {
      alarms.move[j] = j < fromRaw.rows() ? kMargin * tolerance * fromRaw.row(j).cwiseAbs().sum() : 0;
    }
  }
  if (descent.rule == StopRule::kGradient && !plan.settings.sampled) alarms.gradient = kMargin * tolerance;
  return alarms;
}

}  // namespace

Kernels::Kernels(Descent& descent) : descent_(descent), alarms_(setAlarms(descent)) {
  const Plan& plan = descent.plan;
  const bool linear = plan.problem->model->asLinear() != nullptr;
  if (plan.settings.sampled && linear && plan.settings.batchSize <= kStretchRows) {
    sampled_.emplace(plan);
    if (!keepsPlainOrder(plan)) rateTable_.emplace(plan.settings.schedule);
  }
  const auto choose = [&](const auto& method) { return chooseKernel(plan, sampled_, method); };
  kernel_ = std::visit(choose, descent.cursor.optimizer.method());
}

Job<Halt> Kernels::descendInStretches(Step target) {
  const Plan& plan = descent_.plan;
  Cursor& cursor = descent_.cursor;
  const Index rowsPerStep = sampled_ ? plan.settings.batchSize : 1;
  const double work = stepWork(*plan.problem, plan.settings) / 2;
  while (cursor.step < target) {
    const auto steps = static_cast<Index>(std::min<Step>(kStretchRows / rowsPerStep, target - cursor.step));
    rates_.resize(steps);
    Stretch stretch{.steps = steps, .rates = rates_.data(), .alarms = alarms_};
    if (sampled_) {
      if (sampled_->wantsTable()) co_await sampled_->tabulate();
      stretch.rows = sampled_->draw(cursor.draws, steps * rowsPerStep);
    }
    if (rateTable_) {
      rateTable_->fill(cursor.step, rates_);
    } else {
      for (Index k = 0; k < steps; ++k) rates_[k] = plan.settings.schedule.at(cursor.step + k);
    }
    while (stretch.steps > 0) {
      const Index taken = kernel_(descent_, stretch);
      cursor.step += taken - 1;
      descent_.update.rate = stretch.rates[taken - 1];
      if (const Halt halt = descent_.applyUpdate(); halt != Halt::kNone) co_return halt;
      stretch.steps -= taken;
      stretch.rates += taken;
      if (sampled_) stretch.rows.picks += taken * rowsPerStep;
    }
    co_await Spend(200 + work * static_cast<double>(steps));
  }
  co_return Halt::kNone;
}

}  // namespace downhill

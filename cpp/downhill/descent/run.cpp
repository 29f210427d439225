#include "downhill/descent/run.hpp"

#include "downhill/descent/kernels/kernels.hpp"
#include "downhill/descent/tuning/step_limit.hpp"

namespace downhill {
namespace {

Job<Checkpoint> measure(Descent& descent) {
  const Problem& problem = *descent.plan.problem;
  const Cursor& cursor = descent.cursor;
  co_await descent.cost.evaluate(cursor.parameters, Need::kCostAndGradient);
  const Evaluation& here = descent.cost.result();
  Checkpoint checkpoint{cursor, here.cost, problem.excess(descent.cost.point(), here), here.gradient};
  if (problem.data.heldOut.count > 0) {
    const Vector scaled = descent.plan.locate(cursor.step, cursor.parameters).scaled;
    checkpoint.heldOutCost = co_await problem.heldOutCost(scaled);
  }
  co_await Spend(1000);
  co_return checkpoint;
}

Step stepOf(const Checkpoint& checkpoint) { return checkpoint.cursor.step; }

}  // namespace

Job<Result<std::unique_ptr<Run>>> Run::start(SharedProblem problem, Options options) {
  Result<Plan> plan = makePlan(std::move(problem), options);
  if (!plan) co_return std::unexpected(plan.error());
  auto run = std::make_unique<Run>(std::move(*plan));
  Descent descent(run->plan_, startOf(run->plan_), options.stopRule);
  run->publish(co_await measure(descent), descent, Halt::kNone);
  run->cost_ = std::move(descent.cost);
  co_return std::move(run);
}

Step Run::checkpointAfter(Step step) const {
  const Problem& problem = *plan_.problem;
  const Settings& settings = plan_.settings;
  // Gaps of 1/80 of the way so far draw a smooth curve, and 100 million steps need 1,200 checkpoints.
  // Where measuring one takes a millisecond, far longer than a step, there are a quarter as many.
  const bool costly = settings.sampled && problem.objective->work() > 1e6;
  // An odd gap shows both sides of a zigzag.
  Step next = step + ((step / (costly ? 20 : 80)) | 1);
  if (settings.shuffled) {
    // The noise of a shuffle cancels at the end of an epoch, so that is where a run can be seen to converge.
    const Step end = endOfEpoch(problem, settings, next * settings.batchSize / problem.data.fitted.count);
    if (end > step) next = end;
  }
  return std::min(next, settings.maxSteps);
}

double Run::workOf(Step count) const {
  return static_cast<double>(count) * stepWork(*plan_.problem, plan_.settings);
}

void Run::publish(Checkpoint checkpoint, const Descent& descent, Halt halt) {
  const Step step = checkpoint.cursor.step;
  // A refused step leaves the run where it was.
  if (betweenCheckpoints_ || (!checkpoints_.empty() && steps() == step)) checkpoints_.pop_back();
  betweenCheckpoints_ = step < nextCheckpoint_ && halt == Halt::kNone;
  if (!betweenCheckpoints_) {
    ending_ = monitor_.review(checkpoint, descent, halt);
    nextCheckpoint_ = checkpointAfter(step);
  }
  checkpoints_.push_back(std::move(checkpoint));
}

Job<> Run::advance(Step count) {
  count = std::min(count, plan_.settings.maxSteps - steps());
  return advanceTo(steps() + count).expecting(workOf(count));
}

Job<> Run::advanceTo(Step target) {
  Descent descent(plan_, latest().cursor, plan_.options.stopRule);
  descent.cost = cost_;
  Kernels kernels(descent);
  while (ending_ == Ending::kNone && steps() < target) {
    const Step from = steps();
    const Halt halt = co_await kernels.descend(std::min(target, nextCheckpoint_));
    Checkpoint reached = co_await measure(descent);
    if (ending_ == Ending::kNone && steps() == from) {
      publish(std::move(reached), descent, halt);
    } else {
      // Another job got further in the meantime.
      descent.cursor = latest().cursor;
    }
  }
  cost_ = std::move(descent.cost);
  co_return {};
}

const Cursor& Run::nearestBefore(Step step) const {
  const auto after = std::ranges::lower_bound(checkpoints_, step, {}, stepOf);
  // The checkpoint at which a run halted cannot carry on, so one at `step` itself is passed over.
  const Cursor& saved = (after == checkpoints_.begin() ? after : after - 1)->cursor;
  return replayed_ && replayed_->step <= step && replayed_->step > saved.step ? *replayed_ : saved;
}

Job<Cursor> Run::replay(Step step) {
  Descent descent(plan_, step == 0 ? startOf(plan_) : nearestBefore(step), StopRule::kNever);
  Kernels kernels(descent);
  co_await kernels.descend(step);
  replayed_ = descent.cursor;
  co_return std::move(descent.cursor);
}

Job<State> Run::seek(Step step) { return findState(step).expecting(workOf(step - nearestBefore(step).step)); }

Job<State> Run::findState(Step step) {
  const auto stateAt = [&](const Checkpoint& here) {
    return State{step, plan_.locate(step, here.cursor.parameters), here.cost, here.heldOutCost,
                 plan_.inEverySpace(here.gradient)};
  };
  const auto saved = std::ranges::lower_bound(checkpoints_, step, {}, stepOf);
  if (saved->cursor.step == step) co_return stateAt(*saved);
  Descent descent(plan_, co_await replay(step), StopRule::kNever);
  co_return stateAt(co_await measure(descent));
}

}  // namespace downhill

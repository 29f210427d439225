#include "downhill/descent/run.hpp"

#include "downhill/descent/tuning.hpp"

namespace downhill {

Step Run::checkpointAfter(Step step) const {
  const Problem& problem = *plan_.problem;
  const Settings& settings = plan_.settings;
  // Where judging a checkpoint takes far longer than a step, there are fewer of them.
  const bool costly = settings.sampled && problem.evaluationWork() > 1e6;
  // An odd gap shows both sides of a zigzag.
  Step next = step + ((step / (costly ? 20 : 80)) | 1);
  if (settings.sampled && settings.sampling == Sampling::kShuffle) {
    // The noise of a shuffle cancels at the end of an epoch, so that is where a run can be seen to converge.
    const Step end = endOfEpoch(problem, settings, next * settings.batchSize / problem.data.fitted.count);
    if (end > step) next = end;
  }
  return std::min(next, settings.maxSteps);
}

double Run::workOf(Step count) const {
  return static_cast<double>(count) * stepWork(*plan_.problem, plan_.settings);
}

void Run::publish(Checkpoint checkpoint, Halt halt) {
  const Step step = checkpoint.cursor.step;
  if (step == nextCheckpoint_ || halt != Halt::kNone) {
    verdict_ = judge_.review(checkpoint, halt);
    nextCheckpoint_ = checkpointAfter(step);
    if (checkpoints_.empty() || checkpoints_.back().cursor.step < step) checkpoints_.push_back(checkpoint);
  }
  head_ = std::move(checkpoint);
}

Job<> Run::open() {
  if (head_) co_return {};
  Checkpoint start = co_await checkpointAt(plan_, startOf(plan_));
  if (!head_) publish(std::move(start), Halt::kNone);
  co_return {};
}

Job<> Run::advance(Step count) {
  count = std::min(count, plan_.settings.maxSteps - steps());
  return advanceTo(steps() + count).expecting(workOf(count));
}

Job<> Run::advanceTo(Step target) {
  co_await open();
  while (verdict_ == Verdict::kRunning && steps() < target) {
    const Step from = steps();
    Cursor cursor = head_->cursor;
    const Evaluation here{head_->state.cost, head_->state.gradient.scaled};
    const Halt halt =
        co_await walk(plan_, cursor, std::min(target, nextCheckpoint_), plan_.settings.stopRule, &here);
    Checkpoint reached = co_await checkpointAt(plan_, std::move(cursor));
    // Another job may have got further in the meantime.
    if (verdict_ == Verdict::kRunning && steps() == from) publish(std::move(reached), halt);
  }
  co_return {};
}

/// The checkpoint at which a run halted cannot carry on, so one at `step` itself is passed over.
const Cursor& Run::nearestBefore(Step step) const {
  const auto after =
      std::ranges::partition_point(checkpoints_, [&](const Checkpoint& c) { return c.cursor.step < step; });
  const Cursor& saved = (after == checkpoints_.begin() ? after : after - 1)->cursor;
  return replayed_ && replayed_->step <= step && replayed_->step > saved.step ? *replayed_ : saved;
}

Job<Cursor> Run::replay(Step step) {
  co_await open();
  Cursor cursor = nearestBefore(step);
  co_await walk(plan_, cursor, step, StopRule::kNever);
  replayed_ = cursor;
  co_return cursor;
}

Job<State> Run::seek(Step step) {
  return findState(step).expecting(head_ ? workOf(step - nearestBefore(step).step) : workOf(1));
}

Job<State> Run::findState(Step step) {
  co_await open();
  if (step == steps()) co_return head_->state;
  const auto saved =
      std::ranges::lower_bound(checkpoints_, step, {}, [](const Checkpoint& c) { return c.cursor.step; });
  if (saved != checkpoints_.end() && saved->cursor.step == step) co_return saved->state;
  Cursor cursor = co_await replay(step);
  co_return (co_await checkpointAt(plan_, std::move(cursor))).state;
}

Trace Run::trace() {
  open().finish();
  const Index count = plan_.problem->terms.count();
  Trace trace;
  trace.path.raw.resize(count);
  trace.path.scaled.resize(count);
  if (plan_.problem->best.heldOutCost) trace.heldOutCost.emplace();
  const auto add = [&](const State& state) {
    trace.steps.push_back(static_cast<double>(state.step));
    trace.cost.push_back(state.cost);
    trace.excess.push_back(state.excess);
    if (trace.heldOutCost) trace.heldOutCost->push_back(state.heldOutCost.value_or(0));
    for (Index j = 0; j < count; ++j) {
      trace.path.raw[j].push_back(state.position.raw[j]);
      trace.path.scaled[j].push_back(state.position.scaled[j]);
    }
  };
  for (const Checkpoint& checkpoint : checkpoints_) add(checkpoint.state);
  if (steps() > checkpoints_.back().cursor.step) add(head_->state);
  return trace;
}

}  // namespace downhill

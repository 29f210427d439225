#pragma once

#include "downhill/insight/judge.hpp"

namespace downhill {

/// The states at a run's checkpoints, a list for each figure.
struct Trace {
  Series steps;
  Series cost;
  Series excess;
  std::optional<Series> heldOutCost;
  struct Path {
    std::vector<Series> raw;
    std::vector<Series> scaled;
  } path;
};

/// One descent. It keeps a checkpoint at each early step and at ever sparser later ones, and replays the
/// rest. Its jobs work on copies and publish whole checkpoints, so they can be interleaved and cancelled
/// freely.
class Run {
 public:
  explicit Run(Plan plan) : plan_(std::move(plan)), judge_(plan_) {}
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] Step steps() const { return head_ ? head_->cursor.step : 0; }
  [[nodiscard]] Verdict verdict() const { return verdict_; }
  /// The steps that it took to reach the optimum, or all of them.
  [[nodiscard]] Step stepsToOptimum() const { return judge_.arrival().value_or(steps()); }

  /// Takes up to `count` more steps. The first job of any kind also judges the start.
  Job<> advance(Step count);

  /// `step` must have been taken.
  Job<State> seek(Step step);

  /// A cursor that can carry on from `step`, which must have been taken.
  Job<Cursor> replay(Step step);

  Trace trace();

 private:
  Job<> open();
  Job<> advanceTo(Step target);
  Job<State> findState(Step step);
  void publish(Checkpoint checkpoint, Halt halt);
  [[nodiscard]] Step checkpointAfter(Step step) const;
  [[nodiscard]] const Cursor& nearestBefore(Step step) const;
  [[nodiscard]] double workOf(Step count) const;

  Plan plan_;
  Judge judge_;
  Verdict verdict_ = Verdict::kRunning;
  std::vector<Checkpoint> checkpoints_;
  Step nextCheckpoint_ = 0;
  std::optional<Checkpoint> head_;
  /// Where the last replay ended. Playback goes on from here.
  std::optional<Cursor> replayed_;
};

}  // namespace downhill

#include "downhill/descent/descend.hpp"

namespace downhill {

Job<Halt> Descent::descend(Step target) {
  Halt halt = Halt::kNone;
  while (halt == Halt::kNone && cursor.step < target) {
    // g = ∇J(θ), over every row or over the next batch of them.
    co_await findGradient();
    // The move is α·g in plain descent. Each other method has its own formula, in optimizer/.
    update.rate = plan.settings.schedule.at(cursor.step);
    co_await cursor.optimizer.findMove(cost, update);
    // θ ← θ − move, and the test of whether to stop.
    update.next = cursor.parameters - update.move;
    halt = applyUpdate();
  }
  co_return halt;
}

Halt Descent::applyUpdate() {
  const bool testsGradient = rule == StopRule::kGradient && !plan.settings.sampled;
  if (testsGradient && isShorterThan(plan.settings.stopTolerance, update.gradient)) return Halt::kRuleFired;
  if (!(update.next.array().abs() < plan.bounds.array()).all()) return Halt::kOutOfBounds;
  cursor.parameters = update.next;
  ++cursor.step;
  return rule == StopRule::kStep && isTiny(update.move) ? Halt::kRuleFired : Halt::kNone;
}

/// The step rule's test, which is in the user's units whatever the run's space.
bool Descent::isTiny(const Vector& move) const {
  const Matrix& toRaw = plan.coordinates.toRaw;
  for (Index j = 0; j < move.size(); ++j) {
    if (!(std::abs(toRaw.row(j).dot(move)) < plan.settings.stopTolerance)) return false;
  }
  return true;
}

Job<> Descent::findGradient() {
  if (plan.settings.sampled) return findBatchGradient();
  const Need need = plan.settings.method().findsRate ? Need::kCostAndGradient : Need::kGradient;
  Job<> evaluation = cost.evaluate(cursor.parameters, need);
  if (!evaluation.wasDoneAtOnce()) return readGradientAfter(std::move(evaluation));
  cost.readGradient(update.gradient);
  return evaluation;
}

Job<> Descent::readGradientAfter(Job<> evaluation) {
  co_await evaluation;
  cost.readGradient(update.gradient);
  co_return {};
}

Job<> Descent::findBatchGradient() {
  // A large batch is copied out in parts that stay in cache.
  constexpr Index kPartRows = 1024;
  const Problem& problem = *plan.problem;
  const Index batchSize = plan.settings.batchSize;
  Vector scaled;
  plan.coordinates.toScaled(cursor.parameters, scaled);
  Evaluation sums;
  clear(sums, scaled.size());
  std::vector<std::uint32_t> picks;
  for (Index drawn = 0; drawn < batchSize; drawn += kPartRows) {
    picks.resize(std::min(kPartRows, batchSize - drawn));
    plan.sampler.draw(cursor.draws, picks);
    const Rows rows = problem.data.fitted.pick(picks);
    const Pass pass(*problem.model, rows, problem.loss);
    co_await pass.addRows(scaled, Need::kGradient, sums);
    co_await Spend(300 + 5 * static_cast<double>(rows.cells.size()));
  }
  average(sums, batchSize, problem.penalty, scaled);
  update.gradient = std::move(sums.gradient);
  plan.coordinates.pullBack(update.gradient);
  co_return {};
}

Cursor startOf(const Plan& plan) { return {0, plan.settings.start.in(plan.settings.space), plan.settings.optimizer}; }

}  // namespace downhill

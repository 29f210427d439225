#include "downhill/descent/descend.hpp"

namespace downhill {

/// Gradient descent. `co_await` only marks where the page may pause it to draw a frame.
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

Cursor startOf(const Plan& plan) {
  return {0, plan.settings.start.in(plan.settings.space), plan.settings.optimizer};
}

}  // namespace downhill

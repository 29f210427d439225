#include "downhill/descent/state.hpp"

namespace downhill {

Job<Checkpoint> checkpointAt(const Plan& plan, Cursor cursor) {
  State state;
  state.step = cursor.step;
  // The start is shown as it was given, not as it comes back from the other space.
  state.position = cursor.step == 0 ? plan.settings.start : plan.locate(cursor.parameters);
  const Problem::Standing standing = co_await plan.problem->evaluate(state.position.scaled);
  state.cost = standing.cost;
  state.excess = standing.excess;
  state.gradient = plan.convertGradient(standing.gradient);
  state.heldOutCost = co_await plan.problem->heldOutCost(state.position.scaled);
  co_await Spend(3000);
  co_return Checkpoint{std::move(cursor), std::move(state)};
}

}  // namespace downhill

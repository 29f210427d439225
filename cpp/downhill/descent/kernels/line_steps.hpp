#pragma once

#include "downhill/descent/kernels/stretch.hpp"

namespace downhill {

/// Stochastic steps on a straight line, for a method with `Inertia`. Such a step is so short that its time is
/// the wait for the one before. So the move is written as drift + slope·push, where only the slope has to wait.
template <class M>
Index takeLineSteps(Descent& descent, const Stretch& stretch) {
  constexpr bool kRemembers = M::kTraits.memorySize() > 0;
  auto [steps, rates, rows, alarms] = stretch;
  const Loss loss = descent.plan.problem->loss;
  const double ridge = rows.ridge[1];
  // The direction is fresh·g + kept·v, with the v from before the step.
  const auto [carry, lookahead] = *descent.cursor.optimizer.as<M>().inertia();
  const double fresh = 1 + lookahead;
  const double kept = fresh * carry - lookahead;

  Pair velocity = memoryAt(descent.cursor.optimizer.memory(), 0)[0];
  double b = descent.cursor.parameters[0];
  double w = descent.cursor.parameters[1];
  for (Index taken = 1;; ++taken) {
    const double* row = rows.next();
    const double rate = rates[taken - 1];
    const double push = rate * fresh;
    const double slope = slopeOf(loss, (b - row[2]) + w * row[1]);
    double moveB = slope * push;
    double moveW = slope * (push * row[1]);
    const Pair gradient{slope, slope * row[1] + ridge * w};
    if constexpr (kRemembers) {
      const Pair drift = rate * kept * velocity;
      moveB += drift[0];
      moveW += drift[1] + push * ridge * w;
      velocity = carry * velocity + gradient;
    } else if (ridge > 0) {
      moveW += push * ridge * w;
    }
    const double nextB = b - moveB;
    const double nextW = w - moveW;
    if (taken == steps || alarms.isLarge(nextB * nextB + nextW * nextW) ||
        (std::abs(moveW) <= alarms.move[1] && std::abs(moveB) <= alarms.move[0])) {
      saveAt(descent, 0, Pair{b, w}, gradient, Pair{moveB, moveW}, {velocity});
      return taken;
    }
    b = nextB;
    w = nextW;
  }
}

}  // namespace downhill

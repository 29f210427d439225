#pragma once

/// Sampled steps of any elementwise method on any linear model, two parameters at a time.

#include "downhill/descent/kernels/stretch.hpp"

namespace downhill {

/// The part of the work that is the same for every method.
class WideState {
 public:
  /// Enough for the 33 parameters that there can be.
  static constexpr Index kMostPairs = 17;

  WideState(const Descent& descent, const Stretch& stretch);

  [[nodiscard]] double predict(const double* row, const Pair* at) const {
    Pair sum{};
    for (Index k = 0; k < pairs; ++k) sum += at[k] * loadPair(row + 2 * k);
    return total(sum);
  }

  /// These set `gradient` to that of the batch which begins with `first`. Only the second includes the penalty.
  void sumInRunSpace(const double* first, double slope, const Pair* at, DrawnRows& rows);
  void sumInScaledSpace(const double* first, const Pair* at, DrawnRows& rows);

  void save(Descent& descent, const Pair* at) const;

  const Plan& plan;
  Index pairs;
  std::array<Pair, kMostPairs> ridge;
  /// Before a step and after it, by turns.
  std::array<std::array<Pair, kMostPairs>, 2> parameters;
  std::array<Pair, kMostPairs> gradient;
  std::array<Pair, kMostPairs> move;
  std::array<Memory<Pair>, kMostPairs> memory;

 private:
  Vector scaled_;
  Evaluation sums_;
};

template <class M>
Index takeWideSteps(Descent& descent, const Stretch& stretch) {
  auto [steps, rates, rows, alarms] = stretch;
  WideState state(descent, stretch);
  const Index pairs = state.pairs;
  const Loss loss = descent.plan.problem->loss;
  const bool oneRowIsAll = descent.plan.settings.batchSize == 1 && rows.inRunSpace();
  M method = descent.cursor.optimizer.as<M>();
  Pair* now = state.parameters[0].data();
  Pair* next = state.parameters[1].data();
  const double* row = rows.next();
  double prediction = state.predict(row, now);
  for (Index taken = 1;; ++taken) {
    // The loss's gradient is factor·source.
    double factor = slopeOf(loss, prediction - row[2 * pairs]);
    const double* source = row;
    if (!oneRowIsAll) {
      DrawnRows rest = rows;
      if (rest.inRunSpace()) {
        state.sumInRunSpace(row, factor, now, rest);
      } else {
        state.sumInScaledSpace(row, now, rest);
      }
      rows.picks = rest.picks;
      factor = 1;
      source = reinterpret_cast<const double*>(state.gradient.data());
    }

    // The next row's prediction is summed as the parameters come, which saves a loop that would wait for them all.
    row = rows.next();
    const double rate = rates[taken - 1];
    Pair sum{};
    Pair squares{};
    method.beginStep();
    for (Index k = 0; k < pairs; ++k) {
      const Pair gradient = factor * loadPair(source + 2 * k) + state.ridge[k] * now[k];
      const Pair move = method.direction(gradient, state.memory[k]) * rate;
      const Pair moved = now[k] - move;
      state.gradient[k] = gradient;
      state.move[k] = move;
      next[k] = moved;
      sum += moved * loadPair(row + 2 * k);
      squares += moved * moved;
    }
    if (taken == steps || alarms.isLarge(total(squares)) || alarms.isTiny(state.move[0])) {
      descent.cursor.optimizer.as<M>() = method;
      state.save(descent, now);
      return taken;
    }
    prediction = total(sum);
    std::swap(now, next);
  }
}

}  // namespace downhill

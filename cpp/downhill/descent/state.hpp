#pragma once

#include "downhill/descent/walk.hpp"

namespace downhill {

/// Where a run stands after some steps. Every number in it is finite.
struct State {
  Step step = 0;
  Position position;
  double cost = 0;
  /// The cost less the best cost.
  double excess = 0;
  std::optional<double> heldOutCost;
  /// Of the whole cost, with respect to each space's parameters.
  Position gradient;
};

/// A cursor, and the state there.
struct Checkpoint {
  Cursor cursor;
  State state;
};

Job<Checkpoint> checkpointAt(const Plan& plan, Cursor cursor);

}  // namespace downhill

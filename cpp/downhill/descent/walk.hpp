#pragma once

#include "downhill/descent/plan.hpp"
#include "downhill/descent/update_rule.hpp"

namespace downhill {

/// A place in a run: all that is needed to carry on from it. Its vectors are in the run's space.
struct Cursor {
  Step step = 0;
  Vector parameters;
  UpdateRule<Eigen::ArrayXd> rule;
  /// The sampler's counter.
  std::uint64_t draws = 0;

  /// The step that led here, or the one that was refused: parameters ← parameters − move.
  Vector gradient;
  Vector move;
  double rate = 0;
};

Cursor startOf(const Plan& plan);

/// Why a walk ended before its target. The cursor cannot carry on after either.
enum class Halt : std::uint8_t {
  kNone,
  kRuleFired,
  /// The next step would have left the plan's bounds, and was not taken.
  kOutOfBounds,
};

/// Takes steps until `cursor.step` is `target`. `rule` matters if it is the step or the gradient rule.
/// `here` is the evaluation at the cursor, if one is at hand: it saves a pass.
Job<Halt> walk(const Plan& plan, Cursor& cursor, Step target, StopRule rule,
               const Evaluation* here = nullptr);

}  // namespace downhill

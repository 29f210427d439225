#pragma once

#include "downhill/objective/objective.hpp"

namespace downhill {

struct LineMinimum {
  double distance = 0;
  Evaluation there;
};

/// The t ≥ 0 that minimises the cost at `from` + t·`direction`, trying `guess` first. It is accepted once the
/// slope has fallen to `tolerance` times that at the start. The loss must be smooth.
Job<LineMinimum> searchLine(const Objective& objective, const Vector& from, const Evaluation& start,
                            const Vector& direction, double guess, double tolerance);

}  // namespace downhill

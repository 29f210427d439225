#pragma once

#include "downhill/problem/objective.hpp"
#include "downhill/problem/reduction.hpp"
#include "downhill/support/factor.hpp"

namespace downhill {

/// The exact answer.
struct Optimum {
  Position position;
  double cost = 0;
  std::optional<double> heldOutCost;
  /// Uncentred without an intercept. Empty where y does not vary.
  std::optional<double> r2;
  /// Of the terms alone, whatever the ridge.
  int rank = 0;
  /// The parameters that nothing decides, which are set to 0.
  std::vector<int> dependent;
  int rowsUsed = 0;
  int rowsSkipped = 0;
  std::optional<double> delta;
};

/// Data, a model and its exact answer. `prepare` makes one, and it never changes afterwards.
struct Problem {
  Dataset data;
  Terms terms;
  Loss loss;
  double ridge = 0;
  Reduction reduction;
  /// Only for the squared loss, and only if rows are held out.
  Reduction heldOutReduction;
  /// U, where UᵀU is the Hessian of the squared loss with the ridge.
  Factor factor;
  Optimum best;
  /// y as the loss weighs it, which sets the scale of tolerances and rates. The robust losses leave outliers
  /// out of it.
  Summary typicalY;

  [[nodiscard]] bool isSquared() const { return loss.kind == LossKind::kSquared; }
  [[nodiscard]] const Summary& y() const { return data.summaries.back(); }
  /// The size of the residuals if only the intercept, if any, were fitted. Never 0.
  [[nodiscard]] double yScale() const { return terms.intercept ? typicalY.spread() : typicalY.size(); }
  [[nodiscard]] Objective objective() const { return {terms, data.fitted, loss, ridge}; }

  /// An evaluation that also says how far the cost is above the best.
  struct Standing : Evaluation {
    double excess = 0;
  };

  /// For the squared loss this does not touch the data: J = J* + ‖U(β − β*)‖²/2.
  Job<Standing> evaluate(const Vector& scaled) const;
  [[nodiscard]] double evaluationWork() const;

  /// RMS(prediction − exact prediction).
  [[nodiscard]] double distanceFromBest(const Vector& scaled) const {
    return times(reduction.ofTerms(), scaled - best.position.scaled).norm();
  }

  /// The mean loss of the held-out rows, without the ridge.
  Job<std::optional<double>> heldOutCost(const Vector& scaled) const;

  /// The nearest position, in scaled space, whose curve passes through (x, y). For one feature.
  [[nodiscard]] Position pull(const Vector& scaled, double x, double y) const;
};

}  // namespace downhill

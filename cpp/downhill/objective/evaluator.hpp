#pragma once

#include "downhill/objective/coordinates.hpp"
#include "downhill/objective/objective.hpp"

namespace downhill {

/// An objective as a run sees it: in the run's own coordinates. It remembers its last evaluation, so that
/// the pass which measures a checkpoint also serves the next step.
class Evaluator {
 public:
  /// `hessianRoot` is a U such that the objective nowhere curves more than UᵀU.
  Evaluator(const Objective& objective, const Coordinates& coordinates, const Matrix& hessianRoot)
      : objective_(&objective), coordinates_(&coordinates), hessianRoot_(&hessianRoot) {}

  Job<> evaluate(const Vector& parameters, Need need) {
    if (need <= found_ && parameters_.size() > 0 && parameters == parameters_) return Job<>::done(0);
    parameters_ = parameters;
    found_ = need;
    coordinates_->toScaled(parameters, scaled_);
    return objective_->evaluate(scaled_, need, result_);
  }

  [[nodiscard]] const Objective& objective() const { return *objective_; }
  [[nodiscard]] const Coordinates& coordinates() const { return *coordinates_; }
  [[nodiscard]] const Matrix& hessianRoot() const { return *hessianRoot_; }

  /// The last point and its evaluation, in the objective's coordinates.
  [[nodiscard]] const Vector& point() const { return scaled_; }
  [[nodiscard]] const Evaluation& result() const { return result_; }

  /// The last gradient, in the run's coordinates.
  void readGradient(Vector& gradient) const {
    gradient = result_.gradient;
    coordinates_->pullBack(gradient);
  }

 private:
  const Objective* objective_;
  const Coordinates* coordinates_;
  const Matrix* hessianRoot_;
  Vector parameters_;
  Vector scaled_;
  Need found_ = Need::kGradient;
  Evaluation result_;
};

}  // namespace downhill

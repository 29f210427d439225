#pragma once

#include "downhill/descent/walk.hpp"

namespace downhill {

/// The step itself, for every method, on a working copy of a cursor.
///
/// `Size` is the number of parameters, or Eigen::Dynamic: with a fixed size the whole state stays in
/// registers. `Bare` promises plain descent in scaled space with no ridge and no step rule. That drops the
/// branches, which matters for the cheapest steps.
template <int Size, bool Bare = false>
class Stepper {
 public:
  using Array = Eigen::Array<double, Size, 1>;

  [[gnu::always_inline]] Stepper(const Plan& plan, const Cursor& cursor, StopRule rule)
      : plan_(plan), rule_(rule), step_(cursor.step), rate_(cursor.rate) {
    parameters_ = cursor.parameters;
    gradient_ = cursor.gradient;
    move_ = cursor.move;
    memory_.copyFrom(cursor.rule);
    scaled_ = scratch_ = parameters_;
    rescale();
  }

  [[gnu::always_inline]] void saveTo(Cursor& cursor) const {
    cursor.step = step_;
    cursor.parameters = parameters_;
    cursor.gradient = gradient_;
    cursor.move = move_;
    cursor.rate = rate_;
    cursor.rule.copyFrom(memory_);
  }

  [[nodiscard]] Step step() const { return step_; }
  [[nodiscard]] const Array& scaled() const { return isRaw() ? scaled_ : parameters_; }

  /// Sets the next step's gradient from one with respect to the scaled parameters.
  [[gnu::always_inline]] void setGradient(const Array& scaled) {
    if (isRaw()) {
      multiplyTransposed(plan_.problem->terms.toScaled(), scaled, gradient_);
    } else {
      gradient_ = scaled;
    }
  }

  /// The squared loss's gradient over all rows, UᵀU(β − β*), without touching them.
  [[gnu::always_inline]] void setReducedGradient() {
    move_ = scaled() - view(plan_.problem->best.position.scaled);
    multiply(plan_.problem->factor.upper(), move_, scratch_);
    multiplyTransposed(plan_.problem->factor.upper(), scratch_, move_);
    setGradient(move_);
  }

  /// Cauchy's rate for the squared loss: gᵀg / gᵀHg.
  [[gnu::always_inline]] double exactRate() {
    const double size = gradient_.abs().maxCoeff();
    if (size == 0) return 0;
    move_ = gradient_ / size;
    const double length = move_.square().sum();
    if (isRaw()) {
      multiply(plan_.problem->terms.toScaled(), move_, scratch_);
      move_ = scratch_;
    }
    multiply(plan_.problem->factor.upper(), move_, scratch_);
    const double rate = length / scratch_.square().sum();
    return std::isfinite(rate) ? rate : 0;
  }

  [[nodiscard]] bool gradientRuleFires() const {
    return rule_ == StopRule::kGradient && (gradient_ / plan_.settings.stopTolerance).square().sum() < 1;
  }

  [[gnu::always_inline]] Halt takeStep(double rate) {
    move_ = gradient_;
    memory_.steer(plan_.settings, move_);
    move_ *= rate;
    return applyMove(rate);
  }

  /// A bare step on the gradient slope·terms. Each such step waits for the one before, and this order of the
  /// products leaves one fewer to wait for.
  [[gnu::always_inline]] Halt takeBareStep(double rate, double slope, const Array& terms) {
    gradient_ = slope * terms;
    move_ = rate * terms * slope;
    return applyMove(rate);
  }

 private:
  [[gnu::always_inline]] Halt applyMove(double rate) {
    rate_ = rate;
    scratch_ = parameters_ - move_;
    for (Index j = 0; j < scratch_.size(); ++j) {
      if (!(std::abs(scratch_[j]) < plan_.bounds[j])) return Halt::kOutOfBounds;
    }
    parameters_ = scratch_;
    ++step_;
    rescale();
    return stepRuleFires() ? Halt::kRuleFired : Halt::kNone;
  }

  [[nodiscard]] bool isRaw() const { return !Bare && plan_.isRaw(); }

  static Eigen::Map<const Array> view(const Vector& vector) { return {vector.data(), vector.size()}; }

  /// The matrices here are all upper triangular.
  [[gnu::always_inline]] static void multiply(const Matrix& upper, const Array& vector, Array& result) {
    const double* entries = upper.data();
    const Index size = vector.size();
    for (Index i = 0; i < size; ++i) {
      double sum = entries[i + i * size] * vector[i];
      for (Index j = i + 1; j < size; ++j) sum += entries[i + j * size] * vector[j];
      result[i] = sum;
    }
  }

  [[gnu::always_inline]] static void multiplyTransposed(const Matrix& upper, const Array& vector,
                                                        Array& result) {
    const double* entries = upper.data();
    const Index size = vector.size();
    for (Index j = 0; j < size; ++j) {
      double sum = entries[j * size] * vector[0];
      for (Index i = 1; i <= j; ++i) sum += entries[i + j * size] * vector[i];
      result[j] = sum;
    }
  }

  [[gnu::always_inline]] void rescale() {
    if (!isRaw()) return;
    scratch_ = parameters_ - view(plan_.anchor.raw);
    multiply(plan_.problem->terms.toScaled(), scratch_, scaled_);
    scaled_ += view(plan_.anchor.scaled);
  }

  [[gnu::always_inline]] bool stepRuleFires() {
    if (Bare || rule_ != StopRule::kStep) return false;
    if (!isRaw()) multiply(plan_.problem->terms.toRaw(), move_, scratch_);
    return ((isRaw() ? move_ : scratch_).abs() < plan_.settings.stopTolerance).all();
  }

  const Plan& plan_;
  StopRule rule_;
  Step step_;
  double rate_;
  Array parameters_;
  /// Kept only for an unscaled run.
  Array scaled_;
  Array gradient_;
  Array move_;
  Array scratch_;
  UpdateRule<Array> memory_;
};

}  // namespace downhill

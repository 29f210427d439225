#pragma once

#include "downhill/model/linear/linear_model.hpp"

namespace downhill {

/// Coefficients that, rounded to `digits` significant digits, reproduce a curve over the data's range.
struct Equation {
  /// 0, or a round c when the coefficients are those of powers of (x − c).
  double centre = 0;
  Vector coefficients;
  int digits = 0;
};

/// The curve with these parameters, good to about a pixel on a chart of the given height. It has a centre
/// where that saves digits or where `preferCentre` asks for one, for an x whose 0 means nothing.
Equation writeEquation(const LinearModel& model, std::span<const Summary> features, const Vector& raw,
                       const Vector& scaled, double height, bool preferCentre);

}  // namespace downhill

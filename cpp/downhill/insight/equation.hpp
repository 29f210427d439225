#pragma once

#include "downhill/problem/problem.hpp"

namespace downhill {

/// Coefficients that, rounded to `digits` significant digits, reproduce a curve over the data's range.
struct Equation {
  /// 0, or a round c when the coefficients are those of powers of (x − c).
  double centre = 0;
  Vector coefficients;
  int digits = 0;
};

/// It has a centre where that saves digits or, for an x whose 0 means nothing, where `preferCentre` asks for
/// one.
Equation writeEquation(const Problem& problem, const Position& position, bool preferCentre = false);

}  // namespace downhill

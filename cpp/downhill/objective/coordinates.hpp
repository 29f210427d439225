#pragma once

#include <cstdint>

#include "downhill/support/algebra.hpp"

namespace downhill {

enum class Space : std::uint8_t {
  /// θ, in the user's units.
  kRaw,
  /// β, which the model works in.
  kScaled,
  /// γ = Uβ, where UᵀU is the Hessian of the squared loss. That loss is then a round bowl.
  kWhitened,
};

/// One set of parameters, in every space.
struct Position {
  Vector raw;
  Vector scaled;
  Vector whitened = {};

  [[nodiscard]] const Vector& in(Space space) const {
    return space == Space::kRaw ? raw : space == Space::kScaled ? scaled : whitened;
  }
};

/// The linear map between one space's parameters p and the scaled ones. Every matrix is upper triangular.
struct Coordinates {
  /// Column j is the change in β when pⱼ grows by 1.
  Matrix axes;
  /// The same for gradients, with zeros for a parameter that changes no prediction. Rounding would give it a
  /// tiny gradient, which an adaptive method would take for a real one.
  Matrix gradientAxes;
  Matrix inverse;
  /// Takes a change in p to the change in θ.
  Matrix toRaw;
  /// A point that is known in both spaces. Measuring from it keeps the digits that ill-conditioned axes lose.
  Vector anchor;
  Vector scaledAnchor;
  bool isIdentity = false;

  /// β = scaledAnchor + axes·(p − anchor).
  void toScaled(const Vector& parameters, Vector& scaled) const;

  /// Turns a gradient with respect to β into one with respect to p.
  void pullBack(Vector& gradient) const {
    if (!isIdentity) multiplyUpperTransposed(gradientAxes, gradient);
  }
};

}  // namespace downhill

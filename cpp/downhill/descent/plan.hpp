#pragma once

#include "downhill/descent/sampler.hpp"
#include "downhill/exact/prepare.hpp"
#include "downhill/insight/forecast.hpp"

namespace downhill {

/// Everything about a run that is fixed before its first step.
struct Plan {
  SharedProblem problem;
  Settings settings;
  Insight insight;
  Sampler sampler;
  /// No parameter may reach its bound. Within them, every figure that a run reports is finite.
  Vector bounds;
  /// An unscaled run measures its parameters from here. It is the origin, or for a start at the optimum that
  /// point, whose raw coefficients may be too ill-conditioned to give the scaled ones back.
  Position anchor;

  [[nodiscard]] bool isRaw() const { return settings.space == Space::kRaw; }

  /// Completes parameters that are in the run's space.
  [[nodiscard]] Position locate(const Vector& parameters) const;

  /// A gradient with respect to the scaled parameters, in both spaces.
  [[nodiscard]] Position convertGradient(const Vector& scaled) const;
};

Result<Plan> makePlan(SharedProblem problem, const Options& options);

}  // namespace downhill

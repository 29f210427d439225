#pragma once

#include "downhill/descent/tuning/curvature.hpp"

namespace downhill {

/// On a round bowl the fastest rate lands in one step. Closing this share of the gap at each step takes some
/// fifty, which can be watched.
inline constexpr double kWatchablePace = 0.3;

/// How the cost looks where the residuals are of one size. A robust loss is there like the squared loss
/// divided by `softness`.
struct Terrain {
  double residual = 0;
  double softness = 1;
  Curvature curvature;

  /// The root of the mean squared gradient along the steepest direction.
  [[nodiscard]] double gradient() const { return residual * std::sqrt(curvature.largest / softness); }
};

/// `squared` is the squared loss's curvature.
Terrain terrainAt(double residual, const Problem& problem, const Settings& settings,
                  const Curvature& squared);

/// How far the predictions have to move.
double reachOf(const Problem& problem, const Settings& settings);

/// The rate that would have the same effect in plain descent, per unit of this method's rate.
double gain(const Settings& settings, const Terrain& terrain);

/// The highest rate that is safe and can be watched.
double steadyRate(const Settings& settings, const Terrain& terrain);

}  // namespace downhill

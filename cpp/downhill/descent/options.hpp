#pragma once

#include <cstdint>
#include <optional>

#include "downhill/descent/schedule.hpp"
#include "downhill/problem/terms.hpp"

namespace downhill {

enum class Scaling : std::uint8_t { kStandardize, kNone };
enum class Method : std::uint8_t { kPlain, kLineSearch, kMomentum, kNesterov, kAdaGrad, kRmsProp, kAdam };
enum class Sampling : std::uint8_t { kShuffle, kReplace };

enum class StopRule : std::uint8_t {
  /// RMS(prediction − exact prediction) ≤ tolerance·sd(y), or progress has stopped.
  kOptimum,
  /// Every raw parameter moved less than the tolerance in the last step.
  kStep,
  /// The length of the whole gradient, in the run's space, is below the tolerance.
  kGradient,
  kNever,
};

/// The default tolerance of `StopRule::kOptimum`: a hundred times tighter than the verdict "converged" needs.
inline constexpr double kOptimumTolerance = 5e-8;

/// How to descend. What is left empty is chosen to suit the problem.
/// The line search needs every row in each step, and a loss other than the absolute.
struct Options {
  Scaling scaling = Scaling::kStandardize;
  Method method = Method::kPlain;
  std::optional<double> batchSize = std::nullopt;
  Sampling sampling = Sampling::kShuffle;
  std::uint32_t seed = 1;
  std::optional<double> rate = std::nullopt;
  ScheduleKind schedule = ScheduleKind::kAuto;
  std::optional<double> decay = std::nullopt;
  std::optional<double> momentum = std::nullopt;
  std::optional<double> beta1 = std::nullopt;
  /// Adam's second decay, and RMSProp's smoothing constant.
  std::optional<double> beta2 = std::nullopt;
  std::optional<double> epsilon = std::nullopt;
  /// Raw parameters, one for each term. Empty for zeros.
  Vector start = {};
  bool startAtOptimum = false;
  StopRule stopRule = StopRule::kOptimum;
  std::optional<double> stopTolerance = std::nullopt;
  std::optional<double> maxSteps = std::nullopt;
};

/// The options with everything filled in.
struct Settings {
  Space space = Space::kScaled;
  Method method = Method::kPlain;
  Index batchSize = 0;
  /// Whether a step sees only some of the rows.
  bool sampled = false;
  Sampling sampling = Sampling::kShuffle;
  std::uint32_t seed = 1;
  Schedule schedule;
  double momentum = 0.9;
  double beta1 = 0.9;
  double beta2 = 0.999;
  double epsilon = 1e-8;
  Position start;
  bool startAtOptimum = false;
  StopRule stopRule = StopRule::kOptimum;
  double stopTolerance = 0;
  Step maxSteps = 0;

  /// Whether the step is divided by the gradient's size, so that the rate is a distance.
  [[nodiscard]] bool isAdaptive() const { return method >= Method::kAdaGrad; }
  [[nodiscard]] bool hasVelocity() const {
    return method == Method::kMomentum || method == Method::kNesterov;
  }
  /// The share of the velocity that carries over to the next step.
  [[nodiscard]] double carry() const { return hasVelocity() ? momentum : 0; }
};

}  // namespace downhill

#pragma once

#include <array>

#include "downhill/descent/state.hpp"

namespace downhill {

enum class Verdict : std::uint8_t { kRunning, kConverged, kStoppedEarly, kHovering, kDiverged, kOutOfSteps };

/// Says when a run is over, and how it went. It is shown the same steps however the run is sliced.
class Judge {
 public:
  explicit Judge(const Plan& plan);

  Verdict review(const Checkpoint& here, Halt halt);

  /// The step at which the run reached the optimum, if it has stayed there. Some stop rules let it go on.
  [[nodiscard]] std::optional<Step> arrival() const { return arrival_; }

 private:
  /// Reviews grow sparser, so this many cover about a doubling of the steps.
  static constexpr int kWindow = 56;

  struct Sight {
    double excess = 0;
    /// |gradient·move|: the fall in cost that a step aims at.
    double stride = 0;
  };

  void record(const Checkpoint& here);
  /// Age 0 is the latest review.
  [[nodiscard]] const Sight& sightAt(int age) const { return recent_[(reviews_ - 1 - age) % kWindow]; }
  [[nodiscard]] int halfWindow() const { return std::min(reviews_, kWindow) / 2; }
  [[nodiscard]] Sight recentMean() const;
  /// How far above the best a run may be without anything being wrong: as at its start, or at predictions of
  /// 0.
  [[nodiscard]] double usualExcess() const;
  [[nodiscard]] bool isWithin(double tolerance, const State& state) const;
  [[nodiscard]] bool ruleFires(const State& state) const;
  [[nodiscard]] bool hasBlownUp(const State& state) const;
  [[nodiscard]] bool isConverged(const State& state) const;
  [[nodiscard]] bool hasStalled(const State& state) const;
  [[nodiscard]] bool isCircling() const;
  [[nodiscard]] bool isClosingIn(Step step) const;

  const Plan& plan_;
  const Problem& problem_;
  const Settings& settings_;
  double startExcess_ = 0;
  std::optional<Step> arrival_;
  int reviews_ = 0;
  std::array<Sight, kWindow> recent_;
  /// The lowest mean over a window, and the step at which that window ended.
  double lowestExcess_ = kInfinity;
  Step lastProgress_ = 0;
};

}  // namespace downhill

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>

namespace downhill {

/// A number of steps.
using Step = std::int64_t;

enum class ScheduleKind : std::uint8_t { kAuto, kConstant, kInverseTime, kExponential, kCosine };

struct Schedule {
  ScheduleKind kind = ScheduleKind::kConstant;
  double rate = 0;
  double decay = 0;
  /// The steps over which the cosine falls to 0.
  double length = 1;

  /// The rate of the step that follows `taken` others.
  [[nodiscard]] double at(Step taken) const {
    const auto t = static_cast<double>(taken);
    if (kind == ScheduleKind::kInverseTime) return rate / (1 + decay * t);
    if (kind == ScheduleKind::kExponential) return rate * std::exp(-decay * t);
    if (kind == ScheduleKind::kCosine) return rate / 2 * (1 + std::cos(std::numbers::pi * t / length));
    return rate;
  }

  /// The rates of consecutive steps.
  void fill(Step taken, std::span<double> rates) const {
    if (isConstant()) {
      std::ranges::fill(rates, rate);
    } else {
      for (double& each : rates) each = at(taken++);
    }
  }

  [[nodiscard]] bool isConstant() const { return kind != ScheduleKind::kCosine && decay == 0; }
};

}  // namespace downhill

#pragma once

#include <span>

#include "downhill/descent/schedule.hpp"
#include "downhill/support/algebra.hpp"

namespace downhill {

/// A schedule's rates in bulk. An exponential or a cosine takes longer than a stochastic step, so each is
/// called once in a period, and the addition formulas give the steps between from a table.
class RateTable {
 public:
  explicit RateTable(const Schedule& schedule);

  /// The rates of the steps that follow `taken` others. Each depends on its step alone.
  void fill(Step taken, std::span<double> rates) const;

 private:
  static constexpr Index kPeriod = 64;

  void fillWithinPeriod(Step start, Index offset, std::span<double> rates) const;

  Schedule schedule_;
  /// For each offset into a period: exp(−decay·offset), or the cosine and the sine of its angle.
  Series factors_;
  Series sines_;
};

}  // namespace downhill

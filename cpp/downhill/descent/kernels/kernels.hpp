#pragma once

#include "downhill/descent/kernels/sampled_rows.hpp"
#include "downhill/descent/kernels/stretch.hpp"

namespace downhill {

/// Takes the same steps as `Descent::descend`, by a faster loop where there is one. A run always gets the
/// same loop, so it has the same bits however it is sliced. tests/cpp/kernels_test.cpp holds each to the
/// textbook's.
class Kernels {
 public:
  explicit Kernels(Descent& descent);

  /// Whether a kernel suits this run. If not, the textbook's loop takes its steps.
  [[nodiscard]] bool apply() const { return kernel_ != nullptr; }

  Job<Halt> descend(Step target) { return apply() ? descendInStretches(target) : descent_.descend(target); }

 private:
  Job<Halt> descendInStretches(Step target);
  Halt take(Stretch stretch);
  void findRates(Index steps);

  Descent& descent_;
  Kernel kernel_ = nullptr;
  Alarm alarm_;
  std::optional<SampledRows> sampled_;
  Series rates_;
  std::optional<RateTable> rateTable_;
};

}  // namespace downhill

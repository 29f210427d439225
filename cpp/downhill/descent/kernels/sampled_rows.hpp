#pragma once

#include "downhill/descent/plan.hpp"

namespace downhill {

/// Whether a sampled run has to keep to the plainest order of arithmetic. Unless each step is linear in the
/// parameters, a high rate can make a run chaotic, so that any change in rounding moves where it ends. Links
/// must end on the same numbers in every release, and they hold only small data.
bool keepsPlainOrder(const Plan& plan);

/// Rows for a kernel to step through. Each holds its terms, padded with 0 to a whole number of pairs, and
/// then y. A straight line's leave out the intercept's 1, so that half as many again fit in the cache.
struct DrawnRows {
  const double* cells = nullptr;
  Index stride = 0;
  /// After those that were drawn comes the one that will be next, so that a kernel may look a row ahead.
  const std::uint32_t* picks = nullptr;
  /// Usually the terms are those of the run's own space, so that a prediction is their plain product with the
  /// parameters. Then this is the diagonal of the penalty's Hessian. Otherwise the terms are the scaled ones.
  const double* ridge = nullptr;

  [[nodiscard]] bool inRunSpace() const { return ridge != nullptr; }
  const double* next() { return cells + static_cast<Index>(*picks++) * stride; }
};

/// Draws a linear model's rows and lays them out for the kernels. At first each is prepared as it is drawn.
/// A long run then makes a table of them all, which gives the same numbers sooner.
class SampledRows {
 public:
  explicit SampledRows(const Plan& plan);

  /// The rows last until the next call.
  DrawnRows draw(std::uint64_t& counter, Index count);

  [[nodiscard]] bool inRunSpace() const { return ridge_.size() > 0; }
  /// Whether the rows are laid out for the kernels of a straight line.
  [[nodiscard]] bool isLine() const {
    return inRunSpace() && plan_.problem->model->asLinear()->basis().isLine();
  }
  [[nodiscard]] bool wantsTable() const { return drawn_ >= tableAfter_; }
  Job<> tabulate();

 private:
  void layOut(const Rows& rows, Index first, Block& block);

  const Plan& plan_;
  /// Empty unless the terms are in the run's space.
  Vector ridge_;
  Index stride_;
  std::vector<std::uint32_t> picks_;
  /// A column for each row: of the whole table, or of the last draw.
  Matrix cells_;
  bool tabulated_ = false;
  double drawn_ = 0;
  double tableAfter_;
};

}  // namespace downhill

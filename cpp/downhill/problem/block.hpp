#pragma once

#include "downhill/problem/terms.hpp"

namespace downhill {

/// A few rows, expanded to a column for each term and one for y, and small enough to stay in cache.
/// Columns are padded with zeros to a whole number of SIMD steps. A row of zeros changes no sum.
class Block {
 public:
  static constexpr Index kRows = 256;

  Block(const Terms& terms, const Rows& rows);

  /// Takes in up to kRows rows, from `first` on, with `yOffset` subtracted from y.
  void load(Index first, double yOffset = 0);

  /// Replaces y with prediction − y.
  void takeResiduals(const Vector& scaled);

  /// Replaces each residual with the loss's slope there, and returns the sum of the losses.
  double takeSlopes(const Loss& loss);

  /// Drops the rows whose residuals are beyond `limit`.
  void keepWithin(double limit);

  [[nodiscard]] Index count() const { return count_; }
  /// The last column: y, or what has replaced it.
  [[nodiscard]] Index last() const { return cells_.cols() - 1; }
  [[nodiscard]] double operator()(Index row, Index j) const { return cells_(row, j); }

  [[nodiscard]] double dot(Index a, Index b) const;
  /// Column `to` += factor·column `from`.
  void addMultiple(Index to, double factor, Index from);

  /// The work of going over every cell `visits` times.
  [[nodiscard]] double work(double visits) const {
    return 0.3 * visits * static_cast<double>((count_ + 16) * cells_.cols());
  }

 private:
  void pad();
  [[nodiscard]] double* column(Index j) { return cells_.data() + j * cells_.rows(); }
  [[nodiscard]] const double* column(Index j) const { return cells_.data() + j * cells_.rows(); }

  const Terms& terms_;
  const Rows& rows_;
  Matrix cells_;
  Index count_ = 0;
  Index padded_ = 0;
};

/// Prediction − y for every row.
Job<Vector> residuals(const Terms& terms, const Rows& rows, const Vector& scaled);

}  // namespace downhill

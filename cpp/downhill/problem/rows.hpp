#pragma once

#include <cstdint>

#include "downhill/problem/summary.hpp"
#include "downhill/support/fault.hpp"

namespace downhill {

/// The caller's data.
struct Table {
  /// A column for each feature, then y. NaN is a gap.
  Matrix cells;
  /// Empty, or for each row whether to keep it out of the fit.
  std::vector<std::uint8_t> heldOut = {};
};

/// Rows without gaps, in the user's units.
struct Rows {
  /// Laid out as a table's. Only the first `count` rows are in use.
  Matrix cells;
  Index count = 0;
  /// Each row's place in the caller's table. Empty when none was left out.
  std::vector<Index> origins = {};

  [[nodiscard]] Index features() const { return cells.cols() - 1; }
  [[nodiscard]] const double* column(Index j) const { return cells.data() + j * cells.rows(); }
  [[nodiscard]] const double* y() const { return column(features()); }
  [[nodiscard]] double size() const { return static_cast<double>(count); }
  [[nodiscard]] Index origin(Index row) const { return origins.empty() ? row : origins[row]; }
};

struct Dataset {
  Rows fitted;
  Rows heldOut;
  /// Rows left out for a gap.
  Index skipped = 0;
  /// Of the fitted rows: each feature, then y.
  std::vector<Summary> summaries;
};

/// Sets gaps and held-out rows aside, and summarises the rest.
Job<Result<Dataset>> sortRows(Table table);

}  // namespace downhill

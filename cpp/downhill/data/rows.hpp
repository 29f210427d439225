#pragma once

#include <cstdint>
#include <span>

#include "downhill/data/summary.hpp"
#include "downhill/support/fault.hpp"

namespace downhill {

/// Up to this many rows the most careful way takes no noticeable time, so no shortcut is tried.
inline constexpr Index kManyRows = 4096;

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

  /// Copies in one of the other's rows. There must be room for it.
  void append(const Rows& other, Index row) {
    for (Index j = 0; j < cells.cols(); ++j) cells(count, j) = other.cells(row, j);
    ++count;
  }

  /// A copy of the rows with these indices.
  [[nodiscard]] Rows pick(std::span<const std::uint32_t> indices) const;

  /// All the rows or, of more than `most`, that many from all over.
  [[nodiscard]] Rows sample(Index most) const;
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

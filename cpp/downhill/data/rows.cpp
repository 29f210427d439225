#include "downhill/data/rows.hpp"

#include <numbers>

namespace downhill {
namespace {

/// False if a column holds something that is not finite.
Job<bool> summarizeAll(Dataset& data) {
  data.summaries.clear();
  for (Index j = 0; j < data.fitted.cells.cols(); ++j) {
    data.summaries.push_back(co_await summarize(data.fitted.column(j), data.fitted.count));
    if (!std::isfinite(data.summaries.back().rms())) co_return false;
  }
  co_return true;
}

/// Closes up the fitted rows in place, over those that have a gap or are held out.
Job<Result<std::monostate>> closeUp(Dataset& data, const std::vector<std::uint8_t>& heldOut) {
  Matrix& cells = data.fitted.cells;
  data.heldOut.cells.resize(std::ranges::count(heldOut, 1), cells.cols());
  data.fitted.origins.reserve(cells.rows());
  data.fitted.count = 0;
  for (Index row = 0; row < cells.rows(); ++row) {
    bool gap = false;
    for (Index j = 0; j < cells.cols(); ++j) {
      if (std::isinf(cells(row, j))) {
        co_return std::unexpected(
            Fault{Fault::Kind::kInfiniteValue, static_cast<int>(row), static_cast<int>(j)});
      }
      gap = gap || std::isnan(cells(row, j));
    }
    if (gap) {
      ++data.skipped;
    } else if (!heldOut.empty() && heldOut[row] == 1) {
      data.heldOut.cells.row(data.heldOut.count++) = cells.row(row);
    } else {
      cells.row(data.fitted.count++) = cells.row(row);
      data.fitted.origins.push_back(row);
    }
    co_await Spend(5.0 * static_cast<double>(cells.cols() + 1));
  }
  co_return {};
}

}  // namespace

Rows Rows::pick(std::span<const std::uint32_t> indices) const {
  Rows picked{Matrix(indices.size(), cells.cols()), std::ssize(indices)};
  for (Index j = 0; j < cells.cols(); ++j) {
    const double* from = column(j);
    std::ranges::transform(indices, &picked.cells(0, j), [from](std::uint32_t row) { return from[row]; });
  }
  return picked;
}

Rows Rows::sample(Index most) const {
  std::vector<std::uint32_t> indices(std::min(count, most));
  for (std::uint32_t i = 0; i < indices.size(); ++i) {
    // Steps of the golden ratio spread evenly over the rows, and fall in with no period that they may have.
    const double place = i * std::numbers::phi;
    indices[i] = count <= most ? i : static_cast<std::uint32_t>((place - std::floor(place)) * size());
  }
  return pick(indices);
}

Job<Result<Dataset>> sortRows(Table table) {
  Dataset data;
  data.fitted.count = table.cells.rows();
  data.fitted.cells = std::move(table.cells);

  // Most data has no gaps, and summarising it shows that at no extra cost.
  bool summarized = false;
  if (table.heldOut.empty()) summarized = co_await summarizeAll(data);
  if (!summarized) {
    const auto closed = co_await closeUp(data, table.heldOut);
    if (!closed) co_return std::unexpected(closed.error());
    summarized = co_await summarizeAll(data);
  }
  if (data.fitted.count == 0) co_return refuse(Fault::Kind::kNoRows);
  if (summarized) co_return std::move(data);
  const bool inY = std::ssize(data.summaries) == data.fitted.cells.cols();
  co_return refuse(inY ? Fault::Kind::kYOutOfRange : Fault::Kind::kXOutOfRange);
}

}  // namespace downhill

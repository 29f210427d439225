#include "downhill/problem/rows.hpp"

#include "downhill/support/pair.hpp"

namespace downhill {
namespace {

constexpr Index kSummaryChunk = 16'384;

/// Widens the summary's range to hold the values, and returns their sum.
double addToRange(const double* values, Index count, Summary& summary) {
  Pair low = both(summary.low);
  Pair high = both(summary.high);
  Pair sum{};
  const auto add = [&](Pair a, Pair b) {
    low = lesser(low, lesser(a, b));
    high = greater(high, greater(a, b));
  };
  Index i = 0;
  for (; i + 4 <= count; i += 4) {
    add(loadPair(values + i), loadPair(values + i + 2));
    sum += loadPair(values + i) + loadPair(values + i + 2);
  }
  for (; i < count; ++i) {
    add(both(values[i]), both(values[i]));
    sum += Pair{values[i], 0};
  }
  summary.low = std::min(low[0], low[1]);
  summary.high = std::max(high[0], high[1]);
  return total(sum);
}

/// Σd and Σd², where d = (value − centre)·scale.
Pair sumDeviations(const double* values, Index count, double centre, double scale) {
  Pair sum{};
  Pair squares{};
  const auto add = [&](Pair first, Pair second) {
    const Pair a = (first - centre) * scale;
    const Pair b = (second - centre) * scale;
    sum += a + b;
    squares += a * a + b * b;
  };
  Index i = 0;
  for (; i + 4 <= count; i += 4) add(loadPair(values + i), loadPair(values + i + 2));
  for (; i < count; ++i) add(Pair{values[i], centre}, both(centre));
  return Pair{total(sum), total(squares)};
}

/// The corrected two-pass method. The mean is not finite if any value is not.
Job<Summary> summarize(const double* values, Index count) {
  const auto n = static_cast<double>(count);
  Summary summary;
  for (Index first = 0; first < count; first += kSummaryChunk) {
    const Index chunk = std::min(kSummaryChunk, count - first);
    summary.mean += addToRange(values + first, chunk, summary) / n;
    co_await Spend(static_cast<double>(chunk));
  }
  if (!std::isfinite(summary.mean)) co_return summary;
  if (summary.low == summary.high) {
    summary.mean = summary.low;
    co_return summary;
  }

  // Deviations are measured against the range, so that their squares neither overflow nor vanish.
  const double scale = std::ldexp(1.0, -std::clamp(std::ilogb(summary.high - summary.low), -1000, 1000));
  Pair moments{};
  for (Index first = 0; first < count; first += kSummaryChunk) {
    const Index chunk = std::min(kSummaryChunk, count - first);
    moments += sumDeviations(values + first, chunk, summary.mean, scale);
    co_await Spend(static_cast<double>(chunk));
  }
  summary.mean += moments[0] / n / scale;
  summary.sd = std::sqrt(moments[1] / n - square(moments[0] / n)) / scale;
  co_return summary;
}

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

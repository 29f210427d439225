#include "downhill/data/summary.hpp"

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

}  // namespace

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
  // Values that differ must not pass for a constant, even where their sd underflows.
  summary.sd = std::max(std::sqrt(moments[1] / n - square(moments[0] / n)) / scale,
                        std::numeric_limits<double>::denorm_min());
  co_return summary;
}

}  // namespace downhill

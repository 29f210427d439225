#include "downhill/support/median.hpp"

namespace downhill {
namespace {

/// Moves the values below `limit` to the front of [begin, end), and returns where the others start.
Job<Index> partitionBelow(Vector& values, Index begin, Index end, double limit) {
  constexpr Index kChunk = 32'768;
  Index split = begin;
  for (Index first = begin; first < end; first += kChunk) {
    const Index last = std::min(first + kChunk, end);
    for (Index i = first; i < last; ++i) {
      const double value = values[i];
      values[i] = std::exchange(values[split], value);
      split += static_cast<Index>(value < limit);
    }
    co_await Spend(2.0 * static_cast<double>(last - first));
  }
  co_return split;
}

}  // namespace

Job<double> select(Vector& values, Index rank) {
  Index begin = 0;
  Index end = values.size();
  // Steps of the golden ratio choose pivots that no ordinary ordering of the data defeats.
  for (double place = 0.5;; place = std::fmod(place + 0.6180339887, 1.0)) {
    const double pivot = values[begin + static_cast<Index>(place * static_cast<double>(end - begin))];
    const Index below = co_await partitionBelow(values, begin, end, pivot);
    if (rank < below) {
      end = below;
      continue;
    }
    begin = co_await partitionBelow(values, below, end, std::nextafter(pivot, kInfinity));
    if (rank < begin) co_return pivot;
  }
}

}  // namespace downhill

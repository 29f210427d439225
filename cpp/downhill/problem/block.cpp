#include "downhill/problem/block.hpp"

namespace downhill {
namespace {

/// Rows in one turn of a loop: four independent pairs keep the processor's adders busy.
constexpr Index kStride = 8;

Index roundUpToStride(Index count) { return (count + kStride - 1) / kStride * kStride; }

/// to[i] = pairAt(i), for a whole number of strides.
template <class PairAt>
void fillPairs(double* to, Index count, PairAt pairAt) {
  for (Index i = 0; i < count; i += kStride) {
#pragma GCC unroll 4
    for (Index k = 0; k < kStride; k += 2) storePair(to + i + k, pairAt(i + k));
  }
}

void copyStandardized(double* to, const double* from, Index count, Standardizer standardize) {
  const Index whole = count - count % kStride;
  fillPairs(to, whole, [=](Index i) { return standardize(loadPair(from + i)); });
  for (Index i = whole; i < count; ++i) to[i] = standardize(from[i]);
}

}  // namespace

Block::Block(const Terms& terms, const Rows& rows)
    : terms_(terms), rows_(rows), cells_(roundUpToStride(std::min(kRows, rows.count)), terms.count() + 1) {}

void Block::load(Index first, double yOffset) {
  count_ = std::min(kRows, rows_.count - first);
  if (terms_.intercept) fillPairs(column(0), roundUpToStride(count_), [](Index) { return both(1); });
  for (Index feature = 0; feature < terms_.features(); ++feature) {
    copyStandardized(column(terms_.first() + feature), rows_.column(feature) + first, count_,
                     terms_.standardizer(feature));
  }
  copyStandardized(column(last()), rows_.y() + first, count_, {.centre = yOffset});
  pad();
  const double* z = column(terms_.first());
  for (Index j = terms_.first() + terms_.features(); j < last(); ++j) {
    const double* lower = column(j - 1);
    fillPairs(column(j), padded_, [=](Index i) { return loadPair(lower + i) * loadPair(z + i); });
  }
}

void Block::pad() {
  padded_ = roundUpToStride(count_);
  if (padded_ > count_) cells_.middleRows(count_, padded_ - count_).setZero();
}

void Block::takeResiduals(const Vector& scaled) {
  // The intercept goes first: where y is far from 0, it cancels that offset exactly.
  double* y = column(last());
  const double* leading = column(0);
  const double weight = scaled[0];
  fillPairs(y, padded_, [=](Index i) { return weight * loadPair(leading + i) - loadPair(y + i); });
  for (Index j = 1; j < last(); ++j) addMultiple(last(), scaled[j], j);
}

double Block::takeSlopes(const Loss& loss) {
  double* values = column(last());
  Pair sum{};
  fillPairs(values, padded_, [&sum, values, loss](Index i) {
    sum += loss.value(loadPair(values + i));
    return loss.slope(loadPair(values + i));
  });
  return total(sum);
}

void Block::keepWithin(double limit) {
  Index kept = 0;
  for (Index row = 0; row < count_; ++row) {
    if (std::abs(cells_(row, last())) <= limit) cells_.row(kept++) = cells_.row(row);
  }
  count_ = kept;
  pad();
}

double Block::dot(Index a, Index b) const {
  const double* left = column(a);
  const double* right = column(b);
  std::array<Pair, kStride / 2> sums{};
  for (Index i = 0; i < padded_; i += kStride) {
#pragma GCC unroll 4
    for (Index k = 0; k < kStride; k += 2) sums[k / 2] += loadPair(left + i + k) * loadPair(right + i + k);
  }
  return total((sums[0] + sums[1]) + (sums[2] + sums[3]));
}

void Block::addMultiple(Index to, double factor, Index from) {
  double* target = column(to);
  const double* source = column(from);
  fillPairs(target, padded_, [=](Index i) { return loadPair(target + i) + factor * loadPair(source + i); });
}

Job<Vector> residuals(const Terms& terms, const Rows& rows, const Vector& scaled) {
  Vector values(rows.count);
  Block block(terms, rows);
  for (Index first = 0; first < rows.count; first += Block::kRows) {
    block.load(first);
    block.takeResiduals(scaled);
    for (Index row = 0; row < block.count(); ++row) values[first + row] = block(row, block.last());
    co_await Spend(block.work(6));
  }
  co_return values;
}

}  // namespace downhill

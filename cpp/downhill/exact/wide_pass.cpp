#include "downhill/exact/wide_pass.hpp"

namespace downhill {
namespace {

/// Adds r·term for each term, and r² last, over two rows at a time in extra precision.
void addWideRows(const Terms& terms, const Rows& rows, const WideVector& scaled, Index first, Index end,
                 std::vector<Wide<Pair>>& sums) {
  using Number = Wide<Pair>;
  std::vector<Number> row(terms.count());
  for (Index i = first; i < end; i += 2) {
    const Index partner = std::min(i + 1, end - 1);
    const auto standardized = [&](Index feature) {
      const auto [centre, scale] = terms.standardizer(feature);
      const Pair x{rows.column(feature)[i], rows.column(feature)[partner]};
      return Number::sum(x, both(-centre)) * Number{both(scale)};
    };
    terms.expand(Number{both(1)}, standardized, row.data());

    Number residual{-Pair{rows.y()[i], rows.y()[partner]}};
    for (Index j = 0; j < terms.count(); ++j) {
      residual = residual + row[j] * Number{both(scaled[j].high), both(scaled[j].low)};
    }
    residual = residual.normalized();
    if (partner == i) residual = residual * Number{Pair{1, 0}};
    for (Index j = 0; j < terms.count(); ++j) sums[j] = sums[j] + row[j] * residual;
    sums.back() = sums.back() + Number{residual.high * residual.high};
  }
}

}  // namespace

Job<Evaluation> evaluateWide(const Terms& terms, const Rows& rows, const WideVector& scaled, double ridge) {
  constexpr Index kChunk = 512;
  std::vector<Wide<Pair>> sums(terms.count() + 1);
  for (Index first = 0; first < rows.count; first += kChunk) {
    const Index end = std::min(first + kChunk, rows.count);
    addWideRows(terms, rows, scaled, first, end, sums);
    co_await Spend(7.0 * static_cast<double>((end - first) * terms.count()));
  }

  Evaluation result{total(sums.back().rounded()) / rows.size() / 2, Vector(terms.count())};
  for (Index j = 0; j < terms.count(); ++j) {
    using Number = Wide<double>;
    const double weight = j < terms.first() ? 0 : ridge;
    const Number sum = Number{sums[j].high[0], sums[j].low[0]} + Number{sums[j].high[1], sums[j].low[1]};
    result.gradient[j] = (sum + Number::product(weight, rows.size()) * scaled[j]).rounded() / rows.size();
    result.cost += weight * square(scaled[j].high) / 2;
  }
  co_return result;
}

}  // namespace downhill

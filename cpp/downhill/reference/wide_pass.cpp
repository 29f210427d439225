#include "downhill/reference/wide_pass.hpp"

#include <array>

namespace downhill {
namespace {

using Number = Wide<Pair>;

/// Pairs of rows that are worked on together. One pair alone would wait on each of its own results.
constexpr Index kPairs = 16;

/// Adds r·term for each term, and r² last, over up to 2·kPairs rows in extra precision.
/// Multiplying by z is most of the work, so each z is split for that only once.
void addWideRows(const Basis& basis, const Rows& rows, const WideVector& scaled, Index first,
                 std::vector<Number::Factor>& features, std::vector<Number>& sums) {
  const Index count = std::min(2 * kPairs, rows.count - first);
  const Index pairs = (count + 1) / 2;
  // An odd last row is paired with itself, and that copy's residual is set to 0 below.
  const auto pairOf = [=](const double* column, Index k) {
    return Pair{column[first + 2 * k], column[first + std::min(2 * k + 1, count - 1)]};
  };
  const auto coefficient = [&](Index j) { return Number{both(scaled[j].high), both(scaled[j].low)}; };
  const auto termOf = [&](Index feature, Index power) { return basis.first() + feature + power - 1; };

  std::array<Number, kPairs> residuals;
  std::array<Number, kPairs> values;
  for (Index k = 0; k < pairs; ++k) residuals[k] = Number{-pairOf(rows.y(), k)};
  for (Index k = 0; k < pairs && basis.intercept; ++k) residuals[k] = residuals[k] + coefficient(0);
  for (Index feature = 0; feature < basis.features(); ++feature) {
    const auto [centre, scale] = basis.standardizer(feature);
    const Number::Factor byScale(Number{both(scale)});
    Number::Factor* z = &features[feature * kPairs];
    for (Index k = 0; k < pairs; ++k) {
      z[k] = Number::Factor(Number::sum(pairOf(rows.column(feature), k), both(-centre)) * byScale);
      values[k] = coefficient(termOf(feature, basis.degree));
    }
    // Horner's rule.
    for (Index power = basis.degree - 1; power > 0; --power) {
      const Number next = coefficient(termOf(feature, power));
      for (Index k = 0; k < pairs; ++k) values[k] = values[k] * z[k] + next;
    }
    for (Index k = 0; k < pairs; ++k) residuals[k] = residuals[k] + values[k] * z[k];
  }

  for (Index k = 0; k < pairs; ++k) residuals[k] = residuals[k].normalized();
  if (count % 2 == 1) residuals[pairs - 1].high[1] = residuals[pairs - 1].low[1] = 0;
  for (Index k = 0; k < pairs; ++k) {
    if (basis.intercept) sums.front() = sums.front() + residuals[k];
    sums.back() = sums.back() + Number{residuals[k].high * residuals[k].high};
  }
  for (Index feature = 0; feature < basis.features(); ++feature) {
    const Number::Factor* z = &features[feature * kPairs];
    for (Index power = 1; power <= basis.degree; ++power) {
      const Number* lower = power == 1 ? residuals.data() : values.data();
      Number sum = sums[termOf(feature, power)];
      for (Index k = 0; k < pairs; ++k) sum = sum + (values[k] = lower[k] * z[k]);
      sums[termOf(feature, power)] = sum;
    }
  }
}

}  // namespace

Job<Evaluation> evaluateWide(const Basis& basis, const Rows& rows, const WideVector& scaled,
                             Penalty penalty) {
  std::vector<Number> sums(basis.count() + 1);
  std::vector<Number::Factor> features(basis.features() * kPairs);
  for (Index first = 0; first < rows.count; first += 2 * kPairs) {
    addWideRows(basis, rows, scaled, first, features, sums);
    co_await Spend(8.0 * static_cast<double>(kPairs * basis.count()));
  }

  Evaluation result{total(sums.back().rounded()) / rows.size() / 2, Vector(basis.count())};
  for (Index j = 0; j < basis.count(); ++j) {
    using Scalar = Wide<double>;
    const double weight = j < penalty.first ? 0 : penalty.ridge;
    const Scalar sum = Scalar{sums[j].high[0], sums[j].low[0]} + Scalar{sums[j].high[1], sums[j].low[1]};
    result.gradient[j] = (sum + Scalar::product(weight, rows.size()) * scaled[j]).rounded() / rows.size();
    result.cost += weight * square(scaled[j].high) / 2;
  }
  co_return result;
}

}  // namespace downhill

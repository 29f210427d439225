#include "downhill/model/linear/linear_model.hpp"

namespace downhill {
namespace {

/// Column j holds the coefficients of term j, once each feature in it is replaced with constant + factor·u.
/// `substitute` gives those two numbers from the feature's standardizer.
Matrix substituted(const Basis& basis, std::pair<double, double> (*substitute)(Standardizer)) {
  Matrix powers = Matrix::Identity(basis.count(), basis.count());
  for (Index j = basis.first(); j < basis.count(); ++j) {
    const auto [constant, factor] = substitute(basis.standardizer((j - basis.first()) / basis.degree));
    if (basis.degree == 1 || j == basis.first()) {
      powers(0, j) = constant;
      powers(j, j) = factor;
      continue;
    }
    // Each power is the one before it times constant + factor·u.
    for (Index i = 0; i <= j; ++i) {
      powers(i, j) = constant * powers(i, j - 1) + (i > 0 ? factor * powers(i - 1, j - 1) : 0);
    }
  }
  return powers;
}

std::pair<double, double> xFromZ(Standardizer z) { return {z.centre, 1 / z.scale}; }
std::pair<double, double> zFromX(Standardizer z) { return {-z.centre * z.scale, z.scale}; }

void copyStandardized(double* to, const double* from, Index count, Standardizer standardize) {
  const Index whole = count - count % Block::kStride;
  Block::fillPairs(to, whole, [=](Index i) { return standardize(loadPair(from + i)); });
  for (Index i = whole; i < count; ++i) to[i] = standardize(from[i]);
}

}  // namespace

Basis standardizing(std::span<const Summary> features, bool intercept, Index degree) {
  Basis basis{intercept, degree, Vector(features.size()), Vector(features.size())};
  for (Index feature = 0; feature < basis.features(); ++feature) {
    const Summary& x = features[feature];
    basis.centres[feature] = intercept ? x.mean : 0;
    basis.scales[feature] = 1 / (intercept ? x.spread() : x.size());
  }
  return basis;
}

LinearModel::LinearModel(Basis basis)
    : Model(substituted(basis, xFromZ), substituted(basis, zFromX)), basis_(std::move(basis)) {}

std::vector<std::string> LinearModel::names() const {
  const Index weights = count() - basis_.first();
  std::vector<std::string> names(basis_.first(), "b");
  for (Index j = 1; j <= weights; ++j) names.push_back(weights == 1 ? "w" : "w" + std::to_string(j));
  return names;
}

void LinearModel::loadTerms(const Rows& rows, Index first, double yOffset, Block& block) const {
  const Index count = std::min(Block::kRows, rows.count - first);
  block.resize(count);
  if (basis_.intercept) block.fill(0, [](Index) { return both(1); });
  for (Index feature = 0; feature < basis_.features(); ++feature) {
    copyStandardized(block.column(basis_.first() + feature), rows.column(feature) + first, count,
                     basis_.standardizer(feature));
  }
  copyStandardized(block.column(block.last()), rows.y() + first, count, {.centre = yOffset});
  const double* z = block.column(basis_.first());
  for (Index j = basis_.first() + basis_.features(); j < block.last(); ++j) {
    const double* lower = block.column(j - 1);
    block.fill(j, [=](Index i) { return loadPair(lower + i) * loadPair(z + i); });
  }
  // The intercept's ones went into the padding too.
  block.resize(count);
}

void LinearModel::linearize(const Rows& rows, Index first, const Vector& scaled, Block& block) const {
  loadTerms(rows, first, 0, block);
  // The intercept goes first: where y is far from 0, it cancels that offset exactly.
  const double* y = block.column(block.last());
  const double* leading = block.column(0);
  const double weight = scaled[0];
  block.fill(block.last(), [=](Index i) { return weight * loadPair(leading + i) - loadPair(y + i); });
  for (Index j = 1; j < block.last(); ++j) block.addMultiple(block.last(), scaled[j], j);
}

Vector LinearModel::unscale(WideVector scaled, double origin) const {
  using Number = Wide<double>;
  const Index degree = basis_.degree;
  for (Index feature = 0; feature < basis_.features(); ++feature) {
    const auto [centre, scale] = basis_.standardizer(feature);
    const auto power = [&](Index k) -> Number& {
      return scaled[k == 0 ? 0 : basis_.first() + feature + k - 1];
    };
    for (Index lowest = 1; lowest <= degree; ++lowest) {
      for (Index k = lowest; k <= degree; ++k) power(k) = power(k) * Number{scale};
    }
    if (!basis_.intercept) continue;
    // Horner's shift, from powers of (x − centre) to powers of (x − origin).
    const Number shift = Number::sum(origin, -centre);
    for (Index lowest = 0; lowest < degree; ++lowest) {
      for (Index k = degree - 1; k >= lowest; --k) power(k) = (power(k) + power(k + 1) * shift).normalized();
    }
  }
  Vector raw(count());
  for (Index j = 0; j < count(); ++j) raw[j] = scaled[j].rounded();
  return raw;
}

WideVector widen(const Vector& vector) {
  WideVector wide(vector.size());
  for (Index j = 0; j < vector.size(); ++j) wide[j].high = vector[j];
  return wide;
}

}  // namespace downhill

#include "downhill/problem/terms.hpp"

namespace downhill {

Terms::Terms(const Model& model, std::span<const Summary> summaries)
    : Basis{model.intercept, model.degree, Vector(summaries.size()), Vector(summaries.size())} {
  for (Index feature = 0; feature < features(); ++feature) {
    const Summary& x = summaries[feature];
    centres[feature] = intercept ? x.mean : 0;
    scales[feature] = 1 / (intercept ? x.spread() : x.size());
  }

  // Each power of x is the one before it times x = centre + z/scale, and likewise for z.
  toScaled_ = toRaw_ = Matrix::Identity(count(), count());
  for (Index j = first(); j < count(); ++j) {
    const auto [centre, scale] = standardizer((j - first()) / degree);
    const auto raise = [&](Matrix& powers, double constant, double factor) {
      if (degree == 1 || j == first()) {
        powers(0, j) = constant;
        powers(j, j) = factor;
        return;
      }
      for (Index i = 0; i <= j; ++i) {
        powers(i, j) = constant * powers(i, j - 1) + (i > 0 ? factor * powers(i - 1, j - 1) : 0);
      }
    };
    raise(toScaled_, centre, 1 / scale);
    raise(toRaw_, -centre * scale, scale);
  }
}

Vector Basis::at(const double* x, Index stride) const {
  Vector terms(count());
  expand(1.0, [&](Index feature) { return standardizer(feature)(x[feature * stride]); }, terms.data());
  return terms;
}

Series Basis::predict(const Vector& scaled, const Matrix& x) const {
  Series values(x.rows());
  Vector terms(count());
  for (Index row = 0; row < x.rows(); ++row) {
    expand(1.0, [&](Index feature) { return standardizer(feature)(x(row, feature)); }, terms.data());
    values[row] = terms.dot(scaled);
  }
  return values;
}

Matrix Terms::axes(Space space) const {
  if (space == Space::kRaw) return toScaled_;
  return Matrix::Identity(count(), count());
}

Position Terms::locate(Space space, const Vector& parameters) const {
  if (space == Space::kRaw) return {parameters, times(toScaled_, parameters)};
  return {times(toRaw_, parameters), parameters};
}

Vector Terms::unscale(std::vector<Wide<double>> scaled, double origin) const {
  using Number = Wide<double>;
  for (Index feature = 0; feature < features(); ++feature) {
    const auto [centre, scale] = standardizer(feature);
    const auto power = [&](Index k) -> Number& { return scaled[k == 0 ? 0 : first() + feature + k - 1]; };
    for (Index lowest = 1; lowest <= degree; ++lowest) {
      for (Index k = lowest; k <= degree; ++k) power(k) = power(k) * Number{scale};
    }
    if (!intercept) continue;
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

Vector Terms::unscale(const Vector& scaled, double origin) const {
  std::vector<Wide<double>> wide(count());
  for (Index j = 0; j < count(); ++j) wide[j].high = scaled[j];
  return unscale(std::move(wide), origin);
}

}  // namespace downhill

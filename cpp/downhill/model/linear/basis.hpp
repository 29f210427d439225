#pragma once

#include "downhill/support/algebra.hpp"

namespace downhill {

/// z = (x − centre)·scale.
struct Standardizer {
  double centre = 0;
  double scale = 1;

  template <class T>
  [[nodiscard]] T operator()(T x) const {
    return (x - centre) * scale;
  }
};

/// The terms of a linear model: 1 if it has an intercept, then z, z², … for each feature.
/// It is a plain value, so that predictions can outlive the data.
struct Basis {
  bool intercept = true;
  /// Above 1 only with a single feature.
  Index degree = 1;
  Vector centres;
  Vector scales;

  [[nodiscard]] Index count() const { return first() + features() * degree; }
  /// The index of the first term that is not the intercept.
  [[nodiscard]] Index first() const { return intercept ? 1 : 0; }
  [[nodiscard]] Index features() const { return centres.size(); }
  [[nodiscard]] bool isLine() const { return intercept && count() == 2; }
  [[nodiscard]] Standardizer standardizer(Index feature) const { return {centres[feature], scales[feature]}; }

  /// Writes the terms of one row, given `z(feature)`.
  template <class Z>
  void expand(Z z, double* terms) const {
    if (intercept) *terms++ = 1;
    for (Index feature = 0; feature < features(); ++feature) {
      const double value = z(feature);
      *terms++ = value;
      for (Index power = 1; power < degree; ++power, ++terms) *terms = terms[-1] * value;
    }
  }

  /// The model's value for each row of `x`, which has a column for each feature.
  [[nodiscard]] Series predict(const Vector& scaled, const Matrix& x) const {
    Series values(x.rows());
    Vector terms(count());
    for (Index row = 0; row < x.rows(); ++row) {
      expand([&](Index feature) { return standardizer(feature)(x(row, feature)); }, terms.data());
      values[row] = terms.dot(scaled);
    }
    return values;
  }
};

}  // namespace downhill

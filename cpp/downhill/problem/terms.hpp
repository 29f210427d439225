#pragma once

#include <span>

#include "downhill/problem/model.hpp"
#include "downhill/problem/rows.hpp"
#include "downhill/support/wide.hpp"

namespace downhill {

/// Raw parameters θ are in the user's units. Scaled parameters β multiply the standardised terms.
enum class Space : std::uint8_t { kRaw, kScaled };

struct Position {
  Vector raw;
  Vector scaled;

  [[nodiscard]] const Vector& in(Space space) const { return space == Space::kRaw ? raw : scaled; }
};

/// z = (x − centre)·scale.
struct Standardizer {
  double centre = 0;
  double scale = 1;

  template <class T>
  [[nodiscard]] T operator()(T x) const {
    return (x - centre) * scale;
  }
};

/// The terms of a model: 1 if it has an intercept, then z, z², … for each feature.
struct Basis {
  bool intercept = true;
  Index degree = 1;
  Vector centres;
  Vector scales;

  [[nodiscard]] Index count() const { return first() + features() * degree; }
  /// The index of the first term that is not the intercept.
  [[nodiscard]] Index first() const { return intercept ? 1 : 0; }
  [[nodiscard]] Index features() const { return centres.size(); }
  [[nodiscard]] bool isLine() const { return intercept && count() == 2; }
  [[nodiscard]] Standardizer standardizer(Index feature) const { return {centres[feature], scales[feature]}; }

  /// Writes the terms of one row, given `z(feature)`. `one` is 1 in the type to compute with.
  template <class T, class Z>
  void expand(T one, Z z, T* terms) const {
    if (intercept) *terms++ = one;
    for (Index feature = 0; feature < features(); ++feature) {
      const T value = z(feature);
      *terms++ = value;
      for (Index power = 1; power < degree; ++power, ++terms) *terms = terms[-1] * value;
    }
  }

  /// The terms of the point whose features are `stride` apart, from `x` on.
  [[nodiscard]] Vector at(const double* x, Index stride = 1) const;

  /// The model's value for each row of `x`, which has a column for each feature.
  [[nodiscard]] Series predict(const Vector& scaled, const Matrix& x) const;
};

/// A basis that standardises some data, with the way between its parameters and the user's.
class Terms : public Basis {
 public:
  Terms() = default;
  Terms(const Model& model, std::span<const Summary> summaries);

  /// β = toScaled·θ and θ = toRaw·β. Both are upper triangular.
  [[nodiscard]] const Matrix& toScaled() const { return toScaled_; }
  [[nodiscard]] const Matrix& toRaw() const { return toRaw_; }

  /// Column j is the change in β when parameter j of the space grows by 1.
  [[nodiscard]] Matrix axes(Space space) const;

  [[nodiscard]] Position locate(Space space, const Vector& parameters) const;

  /// The coefficients of powers of (x − origin), rounded once. An origin other than 0 needs an intercept.
  [[nodiscard]] Vector unscale(std::vector<Wide<double>> scaled, double origin = 0) const;
  [[nodiscard]] Vector unscale(const Vector& scaled, double origin = 0) const;

 private:
  Matrix toScaled_;
  Matrix toRaw_;
};

}  // namespace downhill

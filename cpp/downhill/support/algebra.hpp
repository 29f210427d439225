#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace downhill {

using Index = Eigen::Index;
using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;

/// A list of numbers that is not a vector of parameters, and may be long.
using Series = std::vector<double>;

inline constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

inline double square(double value) { return value * value; }

/// The nearest finite number, for figures that are only shown. NaN becomes 0.
inline double keepFinite(double value) {
  constexpr double kLargest = std::numeric_limits<double>::max();
  return std::isnan(value) ? 0 : std::clamp(value, -kLargest, kLargest);
}

// Eigen's own products are tuned for large matrices, and each use of one adds kilobytes to the module.
Vector times(const Matrix& matrix, const Vector& vector);
Vector transposeTimes(const Matrix& matrix, const Vector& vector);
Matrix product(const Matrix& left, const Matrix& right);

// These work in place and are built for speed, since every step uses them.
void subtract(const Vector& left, const Vector& right, Vector& difference);
void multiplyUpper(const Matrix& upper, Vector& vector);
void multiplyUpperTransposed(const Matrix& upper, Vector& vector);

double largestMagnitude(const Matrix& matrix);
double largestSingularValue(const Matrix& matrix);

}  // namespace downhill

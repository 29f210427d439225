#include "downhill/support/algebra.hpp"

namespace downhill {

void subtract(const Vector& left, const Vector& right, Vector& difference) { difference = left - right; }

void multiplyUpper(const Matrix& upper, Vector& vector) {
  const Index size = vector.size();
  double* values = vector.data();
  for (Index i = 0; i < size; ++i) {
    double sum = upper(i, i) * values[i];
    for (Index j = i + 1; j < size; ++j) sum += upper(i, j) * values[j];
    values[i] = sum;
  }
}

void multiplyUpperTransposed(const Matrix& upper, Vector& vector) {
  double* values = vector.data();
  for (Index j = vector.size() - 1; j >= 0; --j) {
    double sum = upper(0, j) * values[0];
    for (Index i = 1; i <= j; ++i) sum += upper(i, j) * values[i];
    values[j] = sum;
  }
}

}  // namespace downhill

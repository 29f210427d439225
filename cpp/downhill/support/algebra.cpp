#include "downhill/support/algebra.hpp"

#include <Eigen/Eigenvalues>

namespace downhill {

Vector times(const Matrix& matrix, const Vector& vector) { return matrix.lazyProduct(vector); }

Vector transposeTimes(const Matrix& matrix, const Vector& vector) {
  return matrix.transpose().lazyProduct(vector);
}

Matrix product(const Matrix& left, const Matrix& right) { return left.lazyProduct(right); }

double largestMagnitude(const Matrix& matrix) { return matrix.cwiseAbs().maxCoeff<Eigen::PropagateNaN>(); }

double largestSingularValue(const Matrix& matrix) {
  const double size = largestMagnitude(matrix);
  if (size == 0 || !std::isfinite(size)) return size;
  const Matrix unit = matrix / size;
  const Eigen::SelfAdjointEigenSolver<Matrix> solver(product(unit.transpose(), unit), Eigen::EigenvaluesOnly);
  return size * std::sqrt(solver.eigenvalues().maxCoeff());
}

}  // namespace downhill

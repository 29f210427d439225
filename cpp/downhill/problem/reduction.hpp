#pragma once

#include "downhill/problem/block.hpp"

namespace downhill {

/// Up to this many rows the most careful way takes no noticeable time, so no shortcut is tried.
inline constexpr Index kManyRows = 4096;

/// Any number of rows, reduced to what least squares needs of them: the triangle R of a QR decomposition of
/// [terms, y − yOffset]/√n.
struct Reduction {
  Matrix triangle;
  double yOffset = 0;

  /// The part for the terms alone. Its Gram matrix is the Hessian of the squared loss.
  [[nodiscard]] Matrix ofTerms() const {
    return triangle.topLeftCorner(triangle.rows() - 1, triangle.cols() - 1);
  }

  /// Σr²/n at these parameters.
  [[nodiscard]] double meanSquare(const Vector& scaled) const;
};

/// `yOffset` must be 0 without an intercept.
Job<Reduction> reduce(const Terms& terms, const Rows& rows, double yOffset);

/// The same over the rows whose residuals at `scaled` are within `limit`, for the terms alone.
Job<Matrix> reduceWithin(const Terms& terms, const Rows& rows, const Vector& scaled, double limit);

/// `matrix`, with rows below it that add ridge to the curvature of each term but the intercept.
Matrix withRidge(const Matrix& matrix, const Terms& terms, double ridge);

}  // namespace downhill

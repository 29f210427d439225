#include "downhill/problem/reduction.hpp"

#include "downhill/problem/line_reduction.hpp"

namespace downhill {
namespace {

/// Householder reflections fold the block's leading columns into the triangle, and use them up.
void absorb(Matrix& triangle, Block& block) {
  for (Index j = 0; j < triangle.cols(); ++j) {
    const double squares = block.dot(j, j);
    // Only rounding noise is this small, and a reflection built from it would not be orthogonal.
    if (squares < 1e-290) continue;
    const double length = std::sqrt(square(triangle(j, j)) + squares);
    const double pivot = triangle(j, j) + length;
    triangle(j, j) = length;
    for (Index k = j + 1; k < triangle.cols(); ++k) {
      const double along = (triangle(j, k) + block.dot(j, k) / pivot) / length;
      triangle(j, k) = along * pivot - triangle(j, k);
      block.addMultiple(k, -along, j);
    }
  }
}

}  // namespace

double Reduction::meanSquare(const Vector& scaled) const {
  Vector weights = Vector::Constant(triangle.cols(), -1);
  weights.head(scaled.size()) = scaled;
  weights[0] -= yOffset;
  return times(triangle, weights).squaredNorm();
}

Job<Reduction> reduce(const Terms& terms, const Rows& rows, double yOffset) {
  if (terms.isLine() && rows.count > kManyRows) {
    std::optional<Matrix> quick = co_await reduceLine(terms, rows, yOffset);
    if (quick) co_return Reduction{std::move(*quick), yOffset};
  }
  Matrix triangle = Matrix::Zero(terms.count() + 1, terms.count() + 1);
  Block block(terms, rows);
  for (Index first = 0; first < rows.count; first += Block::kRows) {
    block.load(first, yOffset);
    absorb(triangle, block);
    co_await Spend(block.work(2 + static_cast<double>(terms.count())));
  }
  triangle /= std::sqrt(rows.size());
  co_return Reduction{std::move(triangle), yOffset};
}

Job<Matrix> reduceWithin(const Terms& terms, const Rows& rows, const Vector& scaled, double limit) {
  Matrix triangle = Matrix::Zero(terms.count(), terms.count());
  Block block(terms, rows);
  for (Index first = 0; first < rows.count; first += Block::kRows) {
    block.load(first);
    const double loading = block.work(6);
    block.takeResiduals(scaled);
    block.keepWithin(limit);
    if (block.count() > 0) absorb(triangle, block);
    co_await Spend(loading + (block.count() > 0 ? block.work(6 + static_cast<double>(terms.count())) : 0));
  }
  triangle /= std::sqrt(rows.size());
  co_return triangle;
}

Matrix withRidge(const Matrix& matrix, const Terms& terms, double ridge) {
  if (ridge == 0) return matrix;
  Matrix stacked = Matrix::Zero(matrix.rows() + terms.count(), matrix.cols());
  stacked.topRows(matrix.rows()) = matrix;
  for (Index j = terms.first(); j < terms.count(); ++j) stacked(matrix.rows() + j, j) = std::sqrt(ridge);
  return stacked;
}

}  // namespace downhill

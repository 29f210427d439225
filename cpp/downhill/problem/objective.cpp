#include "downhill/problem/objective.hpp"

#include "downhill/problem/block.hpp"

namespace downhill {
namespace {

/// The kind is a template argument so that the loop holds no branch.
template <LossKind Kind>
LineSums sumAlongLineAs(double delta, const double* x, const double* y, Index count, double centre,
                        double intercept, double weight) {
  const Loss loss{Kind, delta};
  Pair losses{};
  Pair slopes{};
  Pair moments{};
  Index i = 0;
  for (; i + 4 <= count; i += 4) {
    const Pair xa = loadPair(x + i) - centre;
    const Pair xb = loadPair(x + i + 2) - centre;
    const Pair ra = (intercept - loadPair(y + i)) + weight * xa;
    const Pair rb = (intercept - loadPair(y + i + 2)) + weight * xb;
    losses += loss.value(ra) + loss.value(rb);
    slopes += loss.slope(ra) + loss.slope(rb);
    moments += loss.slope(ra) * xa + loss.slope(rb) * xb;
  }
  LineSums sums{total(losses), total(slopes), total(moments)};
  for (; i < count; ++i) {
    const double residual = (intercept - y[i]) + weight * (x[i] - centre);
    sums.loss += loss.value(residual);
    sums.slope += loss.slope(residual);
    sums.moment += loss.slope(residual) * (x[i] - centre);
  }
  return sums;
}

}  // namespace

LineSums sumAlongLine(const Loss& loss, const double* x, const double* y, Index count, double centre,
                      double intercept, double weight) {
  const auto sum = loss.kind == LossKind::kAbsolute ? sumAlongLineAs<LossKind::kAbsolute>
                                                    : sumAlongLineAs<LossKind::kHuber>;
  return sum(loss.delta, x, y, count, centre, intercept, weight);
}

double Objective::rowWork() const {
  return terms.isLine() ? 0.8 : 1.5 + 0.8 * static_cast<double>(terms.count());
}

Index Objective::chunkRows() const { return Block::kRows * 16; }

void Objective::addChunk(const Vector& scaled, Index first, Evaluation& sums) const {
  const Index end = std::min(first + chunkRows(), rows.count);
  if (terms.isLine()) {
    const auto [centre, scale] = terms.standardizer(0);
    const LineSums line = sumAlongLine(loss, rows.column(0) + first, rows.y() + first, end - first, centre,
                                       scaled[0], scaled[1] * scale);
    sums.cost += line.loss;
    sums.gradient[0] += line.slope;
    sums.gradient[1] += line.moment * scale;
    return;
  }
  Block block(terms, rows);
  for (; first < end; first += Block::kRows) {
    block.load(first);
    block.takeResiduals(scaled);
    sums.cost += block.takeSlopes(loss);
    for (Index j = 0; j < terms.count(); ++j) sums.gradient[j] += block.dot(j, block.last());
  }
}

void Objective::addPenalty(const Vector& scaled, Evaluation& result) const {
  if (ridge == 0) return;
  for (Index j = terms.first(); j < terms.count(); ++j) {
    result.cost += ridge * square(scaled[j]) / 2;
    result.gradient[j] += ridge * scaled[j];
  }
}

void Objective::average(const Vector& scaled, Evaluation& sums) const {
  sums.cost /= rows.size();
  sums.gradient /= rows.size();
  addPenalty(scaled, sums);
}

void Objective::evaluateNow(const Vector& scaled, Evaluation& result) const {
  result.cost = 0;
  result.gradient.setZero(terms.count());
  for (Index first = 0; first < rows.count; first += chunkRows()) addChunk(scaled, first, result);
  average(scaled, result);
}

Job<Evaluation> Objective::evaluate(const Vector& scaled) const {
  Evaluation result{0, Vector::Zero(terms.count())};
  for (Index first = 0; first < rows.count; first += chunkRows()) {
    addChunk(scaled, first, result);
    co_await Spend(200 + rowWork() * static_cast<double>(std::min(chunkRows(), rows.count - first)));
  }
  average(scaled, result);
  co_return result;
}

}  // namespace downhill

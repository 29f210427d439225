#include "downhill/objective/pass.hpp"

#include "downhill/model/linear/linear_model.hpp"
#include "downhill/objective/line_sums.hpp"
#include "downhill/objective/plane_sums.hpp"

namespace downhill {
namespace {

/// Rows between two chances to pause: at 33 parameters they are about kChunkWork.
constexpr Index kChunkRows = 16 * Block::kRows;

const Basis* lineOf(const Model& model) {
  const LinearModel* linear = model.asLinear();
  return linear != nullptr && linear->basis().isLine() ? &linear->basis() : nullptr;
}

/// Replaces each residual with the loss's slope there, and returns the sum of the losses.
double takeSlopes(Block& block, Loss loss) {
  const double* residuals = block.column(block.last());
  Pair sum{};
  block.fill(block.last(), [&sum, residuals, loss](Index i) {
    sum += loss.value(loadPair(residuals + i));
    return loss.slope(loadPair(residuals + i));
  });
  return total(sum);
}

}  // namespace

Pass::Pass(const Model& model, const Rows& rows, Loss loss, Penalty penalty)
    : model(model), rows(rows), loss(loss), penalty(penalty), isPlane_(rows.count > kManyRows && isPlaneNearOrigin(model)) {}

Shape Pass::shape() const {
  const bool linear = model.asLinear() != nullptr;
  return {.convex = linear,
          .smooth = loss.isSmooth(),
          .boundedGradient = linear && loss.isRobust() && penalty.ridge == 0};
}

double Pass::workOf(Index count) const {
  // Starting a pass costs about as much as this many rows.
  constexpr Index kOverhead = 64;
  const double perRow = lineOf(model) != nullptr ? 0.8 : 1.5 + 0.8 * static_cast<double>(model.count());
  return perRow * static_cast<double>(count + kOverhead);
}

void Pass::addChunk(const Vector& scaled, Index first, Need need, Evaluation& sums) const {
  const Index end = std::min(first + kChunkRows, rows.count);
  if (isPlane_) first = addAlongPlane(*this, scaled, first, end, need, sums);
  if (const Basis* line = lineOf(model)) {
    const auto [centre, scale] = line->standardizer(0);
    const LinePoints points{rows.column(0) + first, rows.y() + first, end - first, centre};
    const LineSums found = sumAlongLine(points, scaled[0], scaled[1] * scale, loss, need);
    sums.cost += found.loss;
    sums.gradient[0] += found.slope;
    sums.gradient[1] += found.moment * scale;
    return;
  }
  Block block(model.count(), rows);
  for (; first < end; first += Block::kRows) {
    model.linearize(rows, first, scaled, block);
    sums.cost += takeSlopes(block, loss);
    for (Index j = 0; j < model.count(); ++j) sums.gradient[j] += block.dot(j, block.last());
  }
}

Job<> Pass::addRows(const Vector& scaled, Need need, Evaluation& sums) const {
  if (rows.count > kChunkRows) return addChunks(scaled, need, sums);
  addChunk(scaled, 0, need, sums);
  return Job<>::done(work());
}

Job<> Pass::addChunks(const Vector& scaled, Need need, Evaluation& sums) const {
  for (Index first = 0; first < rows.count; first += kChunkRows) {
    addChunk(scaled, first, need, sums);
    co_await Spend(workOf(std::min(kChunkRows, rows.count - first)));
  }
  co_return {};
}

Job<> Pass::evaluate(const Vector& scaled, Need need, Evaluation& result) const {
  clear(result, model.count());
  if (rows.count > kChunkRows) return evaluateInChunks(scaled, need, result);
  // Starting a coroutine would take longer than a few rows do.
  addChunk(scaled, 0, need, result);
  average(result, rows.count, penalty, scaled);
  return Job<>::done(work());
}

Job<> Pass::evaluateInChunks(const Vector& scaled, Need need, Evaluation& result) const {
  co_await addChunks(scaled, need, result);
  average(result, rows.count, penalty, scaled);
  co_return {};
}

}  // namespace downhill

#include "downhill/descent/kernels/wide_steps.hpp"

namespace downhill {

WideState::WideState(const Descent& descent, const Stretch& stretch)
    : plan(descent.plan), pairs(stretch.rows.stride / 2) {
  const Cursor& cursor = descent.cursor;
  const Index count = cursor.parameters.size();
  for (Index k = 0; k < pairs; ++k) {
    ridge[k] = stretch.rows.ridge == nullptr ? Pair{} : pairAt(stretch.rows.ridge, count, k);
    parameters[0][k] = pairAt(cursor.parameters.data(), count, k);
    memory[k] = memoryAt(cursor.optimizer.memory(), k);
  }
}

void WideState::sumInRunSpace(const double* first, double slope, const Pair* at, DrawnRows& rows) {
  const Index count = pairs;
  const Index batchSize = plan.settings.batchSize;
  const Loss loss = plan.problem->loss;
  const double share = 1 / static_cast<double>(batchSize);
  const double* row = first;
  std::fill_n(gradient.begin(), count, Pair{});
  // As in the step itself, one loop adds a row in and predicts the next.
  for (Index i = 1; i <= batchSize; ++i) {
    const double* following = i < batchSize ? rows.next() : row;
    const double weight = share * slope;
    Pair sum{};
    for (Index k = 0; k < count; ++k) {
      gradient[k] += weight * loadPair(row + 2 * k);
      sum += at[k] * loadPair(following + 2 * k);
    }
    row = following;
    slope = slopeOf(loss, total(sum) - row[2 * count]);
  }
}

void WideState::sumInScaledSpace(const double* first, const Pair* at, DrawnRows& rows) {
  const Problem& problem = *plan.problem;
  const Index count = plan.bounds.size();
  scaled_ = Eigen::Map<const Vector>(reinterpret_cast<const double*>(at), count);
  plan.coordinates.toScaled(scaled_, scaled_);
  clear(sums_, count);
  for (Index i = 0; i < plan.settings.batchSize; ++i) {
    const double* row = i == 0 ? first : rows.next();
    double residual = -row[2 * pairs];
    for (Index j = 0; j < count; ++j) residual += row[j] * scaled_[j];
    const double slope = slopeOf(problem.loss, residual);
    for (Index j = 0; j < count; ++j) sums_.gradient[j] += slope * row[j];
  }
  average(sums_, plan.settings.batchSize, problem.penalty, scaled_);
  plan.coordinates.pullBack(sums_.gradient);
  for (Index k = 0; k < pairs; ++k) gradient[k] = pairAt(sums_.gradient.data(), count, k);
}

void WideState::save(Descent& descent, const Pair* at) const {
  for (Index k = 0; k < pairs; ++k) saveAt(descent, k, at[k], gradient[k], move[k], memory[k]);
}

}  // namespace downhill

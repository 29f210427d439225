#include "downhill/insight/worked_step.hpp"

#include <numeric>

#include "downhill/descent/kernels/kernels.hpp"

namespace downhill {
namespace {

/// The step that ends a divergence may overflow.
Vector shown(const Vector& values) { return values.unaryExpr(&keepFinite); }

std::vector<WorkedRow> workRows(const Plan& plan, const Cursor& cursor) {
  // More than anyone checks by hand, and few enough for one block.
  constexpr Index kMostRows = 200;
  const Problem& problem = *plan.problem;
  std::vector<std::uint32_t> picks(std::min(plan.settings.batchSize, kMostRows));
  std::iota(picks.begin(), picks.end(), 0U);
  std::uint64_t draws = cursor.draws;
  if (plan.settings.sampled) plan.sampler.draw(draws, picks);

  Rows rows = problem.data.fitted.pick(picks);
  const Vector y = rows.cells.col(rows.features());
  // With y at 0 the residuals are the predictions, with all their digits.
  rows.cells.col(rows.features()).setZero();
  Block block(problem.model->count(), rows);
  problem.model->linearize(rows, 0, plan.locate(cursor.step, cursor.parameters).scaled, block);

  std::vector<WorkedRow> worked;
  for (Index row = 0; row < rows.count; ++row) {
    const double prediction = block.residual(row);
    const double residual = prediction - y[row];
    Vector share =
        problem.loss.slope(residual) / static_cast<double>(plan.settings.batchSize) * block.derivatives(row);
    plan.coordinates.pullBack(share);
    const Index origin = problem.data.fitted.origin(static_cast<Index>(picks[row]));
    worked.push_back({static_cast<int>(origin), prediction, residual, shown(share)});
  }
  return worked;
}

}  // namespace

Job<WorkedStep> explain(Run& run, Step step) {
  const Plan& plan = run.plan();
  Descent descent(plan, co_await run.replay(step), StopRule::kNever);
  WorkedStep worked;
  worked.before = descent.cursor.parameters;
  worked.rowCount = static_cast<int>(plan.settings.batchSize);
  worked.rows = workRows(plan, descent.cursor);

  Kernels kernels(descent);
  co_await kernels.descend(step + 1);
  worked.rate = descent.update.rate;
  worked.gradient = shown(descent.update.gradient);
  worked.memory = descent.cursor.optimizer.shownMemory();
  worked.after = shown(descent.update.next);
  const Position next = plan.locate(step + 1, worked.after);
  worked.next = {shown(next.raw), shown(next.scaled), shown(next.whitened)};
  co_return worked;
}

}  // namespace downhill

#include "downhill/insight/worked_step.hpp"

#include <numeric>

namespace downhill {
namespace {

/// The step that ends a divergence may overflow.
Vector shown(const Vector& values) { return values.unaryExpr(&keepFinite); }

std::vector<WorkedRow> workRows(const Plan& plan, const Cursor& cursor) {
  constexpr Index kMostRows = 200;
  const Problem& problem = *plan.problem;
  const Rows& rows = problem.data.fitted;
  std::vector<std::uint32_t> picks(std::min(plan.settings.batchSize, kMostRows));
  std::iota(picks.begin(), picks.end(), 0U);
  std::uint64_t draws = cursor.draws;
  if (plan.settings.sampled) plan.sampler.draw(draws, picks);

  const Vector scaled = plan.locate(cursor.parameters).scaled;
  std::vector<WorkedRow> worked;
  for (const std::uint32_t pick : picks) {
    const auto row = static_cast<Index>(pick);
    const Vector terms = problem.terms.at(rows.column(0) + row, rows.cells.rows());
    const double prediction = terms.dot(scaled);
    const double residual = prediction - rows.y()[row];
    const double weight = problem.loss.slope(residual) / static_cast<double>(plan.settings.batchSize);
    const Vector share = plan.convertGradient(weight * terms).in(plan.settings.space);
    worked.push_back({static_cast<int>(rows.origin(row)), prediction, residual, shown(share)});
  }
  return worked;
}

}  // namespace

Job<WorkedStep> explain(Run& run, Step step) {
  const Plan& plan = run.plan();
  const Settings& settings = plan.settings;
  Cursor cursor = co_await run.replay(step);
  WorkedStep worked;
  worked.before = cursor.parameters;
  worked.rowCount = static_cast<int>(settings.batchSize);
  worked.rows = workRows(plan, cursor);

  co_await walk(plan, cursor, step + 1, StopRule::kNever);
  worked.rate = cursor.rate;
  worked.gradient = shown(cursor.gradient);
  // Only Adam moves the powers from 1, and only Adam corrects for them.
  const bool adam = settings.method == Method::kAdam;
  const auto& rule = cursor.rule;
  if (adam || settings.hasVelocity()) worked.mean = shown(rule.mean / (adam ? 1 - rule.beta1Power : 1));
  if (settings.isAdaptive()) worked.squares = shown(rule.squares / (adam ? 1 - rule.beta2Power : 1));
  worked.after = shown(worked.before - cursor.move);
  const Position next = plan.locate(worked.after);
  worked.next = {shown(next.raw), shown(next.scaled)};
  co_return worked;
}

}  // namespace downhill

#include "downhill/descent/walk.hpp"

#include "downhill/descent/stepper.hpp"
#include "downhill/descent/tuning.hpp"
#include "downhill/problem/line_search.hpp"

namespace downhill {
namespace {

/// Batch steps up to `target`, where a gradient is cheap enough to need no pause or is given as `here`.
template <int Size>
[[gnu::flatten]] Halt takeBatchSteps(const Plan& plan, Cursor& cursor, Step target, StopRule rule,
                                     const Evaluation* here, std::optional<double> searchedRate) {
  const Problem& problem = *plan.problem;
  const Schedule schedule = plan.settings.schedule;
  const bool searches = plan.settings.method == Method::kLineSearch;
  Stepper<Size> stepper(plan, cursor, rule);
  typename Stepper<Size>::Array gradient;
  Vector scaled;
  Evaluation evaluation;
  Halt halt = Halt::kNone;
  while (halt == Halt::kNone && stepper.step() < target) {
    if (problem.isSquared()) {
      stepper.setReducedGradient();
    } else {
      if (here == nullptr) {
        scaled = stepper.scaled();
        problem.objective().evaluateNow(scaled, evaluation);
      }
      gradient = (here == nullptr ? evaluation : *std::exchange(here, nullptr)).gradient;
      stepper.setGradient(gradient);
    }
    if (stepper.gradientRuleFires()) {
      halt = Halt::kRuleFired;
    } else {
      halt = stepper.takeStep(searchedRate ? *searchedRate
                              : searches   ? stepper.exactRate()
                                           : schedule.at(stepper.step()));
    }
  }
  stepper.saveTo(cursor);
  return halt;
}

/// Rows are gathered ahead of the steps that use them, so that their cache misses overlap.
constexpr Index kGatheredRows = 256;

/// A mini-batch's gradient as it builds up, and room for the rows that come next.
struct Batch {
  Vector sum;
  Index filled = 0;
  /// A column for each row: its features, then y.
  Matrix gathered;
};

void gather(const Plan& plan, std::uint64_t& draws, Index count, Matrix& gathered) {
  std::array<std::uint32_t, kGatheredRows> picks;  // NOLINT(*-member-init): filled on the next line
  plan.sampler.draw(draws, std::span(picks).first(count));
  const Rows& rows = plan.problem->data.fitted;
  const Index width = gathered.rows();
  for (Index j = 0; j < width; ++j) {
    const double* from = rows.column(j);
    double* to = gathered.data() + j;
    const Standardizer z = j < rows.features() ? plan.problem->terms.standardizer(j) : Standardizer{};
    for (Index i = 0; i < count; ++i) to[i * width] = z(from[picks[i]]);
  }
}

/// Goes through the next `rowCount` sampled rows, taking a step whenever the batch is full.
/// A fixed `Size` is for a line, and `Bare` also promises a squared loss and one row to a batch.
template <int Size, bool Bare>
[[gnu::flatten]] Halt takeSampledSteps(const Plan& plan, Cursor& cursor, Batch& batch, Index rowCount,
                                       StopRule rule) {
  const Problem& problem = *plan.problem;
  const Schedule schedule = plan.settings.schedule;
  const Index width = Size == 2 ? 2 : batch.gathered.rows();
  const Index batchSize = plan.settings.batchSize;
  Stepper<Size, Bare> stepper(plan, cursor, rule);
  typename Stepper<Size>::Array sum = batch.sum;
  typename Stepper<Size>::Array terms = sum;
  Index filled = batch.filled;
  Halt halt = Halt::kNone;
  for (; halt == Halt::kNone && rowCount > 0; rowCount -= kGatheredRows) {
    const Index count = std::min(rowCount, kGatheredRows);
    gather(plan, cursor.draws, count, batch.gathered);
    const double* row = batch.gathered.data();
    for (const double* end = row + count * width; halt == Halt::kNone && row < end; row += width) {
      if constexpr (Size == 2) {
        terms = {1.0, row[0]};
      } else {
        problem.terms.expand(1.0, [row](Index feature) { return row[feature]; }, terms.data());
      }
      double residual = terms[0] * stepper.scaled()[0] - row[width - 1];
      for (Index j = 1; j < terms.size(); ++j) residual += terms[j] * stepper.scaled()[j];
      if constexpr (Bare) {
        stepper.setGradient(residual * terms);
      } else {
        sum += (problem.isSquared() ? residual : problem.loss.slope(residual)) * terms;
        if (++filled < batchSize) continue;
        if (batchSize > 1) sum /= static_cast<double>(batchSize);
        if (problem.ridge > 0) {
          for (Index j = Size == 2 ? 1 : problem.terms.first(); j < sum.size(); ++j)
            sum[j] += problem.ridge * stepper.scaled()[j];
        }
        stepper.setGradient(sum);
        sum.setZero();
        filled = 0;
      }
      halt = stepper.takeStep(schedule.at(stepper.step()));
    }
  }
  stepper.saveTo(cursor);
  batch.sum = sum;
  batch.filled = filled;
  return halt;
}

Job<Halt> walkSampled(const Plan& plan, Cursor& cursor, Step target, StopRule rule) {
  const Problem& problem = *plan.problem;
  const Settings& settings = plan.settings;
  const bool bare = problem.isSquared() && problem.ridge == 0 && settings.batchSize == 1 &&
                    settings.method == Method::kPlain && !plan.isRaw() &&
                    settings.stopRule != StopRule::kStep;
  const auto takeSteps = !problem.terms.isLine() ? takeSampledSteps<Eigen::Dynamic, false>
                         : bare                  ? takeSampledSteps<2, true>
                                                 : takeSampledSteps<2, false>;
  const double rowWork = stepWork(problem, settings) / static_cast<double>(settings.batchSize);
  const auto chunk = static_cast<Step>(kChunkWork / rowWork) + 1;

  Batch batch{Vector::Zero(problem.terms.count()), 0,
              Matrix(problem.data.fitted.cells.cols(), kGatheredRows)};
  Halt halt = Halt::kNone;
  while (halt == Halt::kNone && cursor.step < target) {
    const Step rows = std::min(chunk, (target - cursor.step) * settings.batchSize - batch.filled);
    halt = takeSteps(plan, cursor, batch, static_cast<Index>(rows), rule);
    co_await Spend(300 + rowWork * static_cast<double>(rows));
  }
  co_return halt;
}

/// Cauchy's rate for the Huber loss, and the evaluation where it leads.
Job<LineMinimum> searchDownhill(const Plan& plan, const Vector& scaled, const Evaluation& here) {
  const Problem& problem = *plan.problem;
  const Vector gradient = plan.convertGradient(here.gradient).in(plan.settings.space);
  const double size = largestMagnitude(gradient);
  if (size == 0) co_return LineMinimum{0, here};
  const Vector unit = gradient / size;
  const Vector direction = -times(problem.terms.axes(plan.settings.space), unit);
  // Huber's loss curves no more than the squared, so the squared loss's answer cannot overshoot.
  const double guess = size * unit.squaredNorm() / times(problem.factor.upper(), direction).squaredNorm();
  const Objective objective = problem.objective();
  LineMinimum found = co_await searchLine(objective, scaled, here, direction, guess, 1e-10);
  found.distance /= size;
  co_return found;
}

Job<Halt> walkBatch(const Plan& plan, Cursor& cursor, Step target, StopRule rule, const Evaluation* here) {
  const Problem& problem = *plan.problem;
  const Objective objective = problem.objective();
  const auto takeSteps = problem.terms.count() == 2 ? takeBatchSteps<2> : takeBatchSteps<Eigen::Dynamic>;
  const bool searches = plan.settings.method == Method::kLineSearch;
  const bool quick = problem.isSquared() || (objective.isQuick() && !searches);
  const double work = stepWork(problem, plan.settings);

  Halt halt = Halt::kNone;
  for (; halt == Halt::kNone && cursor.step < target; here = nullptr) {
    if (quick) {
      const Step count = std::min(static_cast<Step>(kChunkWork / work) + 1, target - cursor.step);
      halt = takeSteps(plan, cursor, cursor.step + count, rule, here, std::nullopt);
      co_await Spend(300 + work * static_cast<double>(count));
      continue;
    }
    const Vector scaled = plan.locate(cursor.parameters).scaled;
    Evaluation evaluation;
    if (here == nullptr) {
      evaluation = co_await objective.evaluate(scaled);
      here = &evaluation;
    }
    std::optional<double> rate;
    if (searches) rate = (co_await searchDownhill(plan, scaled, *here)).distance;
    halt = takeSteps(plan, cursor, cursor.step + 1, rule, here, rate);
  }
  co_return halt;
}

}  // namespace

Cursor startOf(const Plan& plan) {
  const Vector zeros = Vector::Zero(plan.bounds.size());
  return {.parameters = plan.settings.start.in(plan.settings.space),
          .rule = {zeros, zeros},
          .gradient = zeros,
          .move = zeros};
}

Job<Halt> walk(const Plan& plan, Cursor& cursor, Step target, StopRule rule, const Evaluation* here) {
  if (plan.settings.sampled) return walkSampled(plan, cursor, target, rule);
  return walkBatch(plan, cursor, target, rule, here);
}

}  // namespace downhill

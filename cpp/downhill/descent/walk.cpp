#include "downhill/descent/walk.hpp"

#include "downhill/descent/stepper.hpp"
#include "downhill/descent/tuning.hpp"
#include "downhill/problem/line_search.hpp"

namespace downhill {
namespace {

/// Batch steps up to `target`, where a gradient is cheap enough to need no pause or is given as `here`.
template <int Size>
Halt takeBatchSteps(const Plan& plan, Cursor& cursor, Step target, StopRule rule, const Evaluation* here,
                    std::optional<double> searchedRate) {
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

/// Rows and rates are prepared this many at a time, which leaves the steps a short loop with no calls in it.
constexpr Index kDrawnRows = 256;

/// A mini-batch's gradient as it builds up, and what has been prepared for the next steps.
struct Batch {
  Vector sum;
  Index filled = 0;
  std::array<std::uint32_t, kDrawnRows> picks{};
  std::array<double, kDrawnRows> rates{};
  /// A column for each pick: its standardised features, then y.
  Matrix gathered;
};

/// Fetching rows ahead of the steps lets their cache misses overlap.
void gather(const Problem& problem, Index count, Batch& batch) {
  const Rows& rows = problem.data.fitted;
  const Index width = rows.cells.cols();
  batch.gathered.resize(width, kDrawnRows);
  for (Index j = 0; j < width; ++j) {
    const double* from = rows.column(j);
    double* to = batch.gathered.data() + j;
    const Standardizer z = j < rows.features() ? problem.terms.standardizer(j) : Standardizer{};
    for (Index i = 0; i < count; ++i) to[i * width] = z(from[batch.picks[i]]);
  }
}

/// Goes through the next `rowCount` sampled rows, taking a step whenever the batch is full.
/// A fixed `Size` is for a line, and `Bare` also promises a squared loss and one row to a batch.
template <int Size, bool Bare>
Halt takeSampledSteps(const Plan& plan, Cursor& cursor, Batch& batch, Index rowCount, StopRule rule) {
  constexpr bool kLine = Size == 2;
  const Problem& problem = *plan.problem;
  const double* x = problem.data.fitted.column(0);
  const double* y = problem.data.fitted.y();
  const Standardizer z = problem.terms.standardizer(0);
  const Index batchSize = plan.settings.batchSize;
  Stepper<Size, Bare> stepper(plan, cursor, rule);
  typename Stepper<Size>::Array sum = batch.sum;
  typename Stepper<Size>::Array terms = sum;
  Index filled = batch.filled;
  Halt halt = Halt::kNone;
  for (; halt == Halt::kNone && rowCount > 0; rowCount -= kDrawnRows) {
    const Index count = std::min(rowCount, kDrawnRows);
    plan.sampler.draw(cursor.draws, std::span(batch.picks).first(count));
    plan.settings.schedule.fill(stepper.step(), std::span(batch.rates).first((filled + count) / batchSize));
    if constexpr (!kLine) gather(problem, count, batch);
    const double* rate = batch.rates.data();
    for (Index i = 0; i < count; ++i) {
      double residual = 0;
      if constexpr (kLine) {
        // A line's step is so short that the processor fetches the next rows while it waits.
        terms = {1.0, z(x[batch.picks[i]])};
        residual = (stepper.scaled()[0] - y[batch.picks[i]]) + terms[1] * stepper.scaled()[1];
      } else {
        const double* row = &batch.gathered(0, i);
        problem.terms.expand(1.0, [row](Index feature) { return row[feature]; }, terms.data());
        residual = -row[problem.terms.features()];
        for (Index j = 0; j < terms.size(); ++j) residual += terms[j] * stepper.scaled()[j];
      }
      if constexpr (Bare) {
        halt = stepper.takeBareStep(rate[i], residual, terms);
      } else {
        sum += (problem.isSquared() ? residual : problem.loss.slope(residual)) * terms;
        if (++filled < batchSize) continue;
        if (batchSize > 1) sum /= static_cast<double>(batchSize);
        for (Index j = kLine ? 1 : problem.terms.first(); j < sum.size() && problem.ridge > 0; ++j) {
          sum[j] += problem.ridge * stepper.scaled()[j];
        }
        stepper.setGradient(sum);
        sum.setZero();
        filled = 0;
        halt = stepper.takeStep(*rate++);
      }
      if (halt != Halt::kNone) break;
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

  Batch batch;
  batch.sum.setZero(problem.terms.count());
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
  if (!std::isfinite(guess / size)) co_return LineMinimum{0, here};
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

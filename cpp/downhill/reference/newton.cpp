#include "downhill/reference/newton.hpp"

#include "downhill/objective/line_minimum.hpp"

namespace downhill {
namespace {

/// A pass, plus tilt·(β − origin).
class Tilted final : public Objective {
 public:
  Tilted(const Pass& pass, Vector tilt, Vector origin)
      : pass_(pass), tilt_(std::move(tilt)), origin_(std::move(origin)) {}

  Job<> evaluate(const Vector& at, Need need, Evaluation& result) const override {
    co_await pass_.evaluate(at, need, result);
    if (tilt_.size() == 0) co_return {};
    result.cost += tilt_.dot(at - origin_);
    result.gradient += tilt_;
    co_return {};
  }

  [[nodiscard]] double work() const override { return pass_.work(); }
  [[nodiscard]] Shape shape() const override { return pass_.shape(); }

 private:
  Pass pass_;
  Vector tilt_;
  Vector origin_;
};

}  // namespace

Job<Vector> minimizeHuber(const Problem& problem, Pass huber, Vector tilt, Vector from, double reach) {
  // A trace of every row's curvature gives a direction even when too few rows are within δ. This share
  // hardly slows the last steps, which shrink the error by about that factor.
  constexpr double kTrace = 1e-7;
  // A gain of this share of the cost is a move of 10⁻¹² of the residuals.
  constexpr double kNegligibleGain = 1e-24;
  // Newton's direction is good enough that a rough search along it will do.
  constexpr double kSearchTolerance = 0.1;
  const Index count = from.size();
  // At worst each iteration brings one more row within δ, and the answer needs one for each parameter.
  const Index mostIterations = 50 + 10 * count;

  const double delta = huber.loss.delta;
  Matrix curvature(2 * count, count);
  curvature.bottomRows(count) =
      problem.reduction.ofTerms() * std::sqrt(kTrace * std::min(1.0, delta / reach));

  const Tilted objective(huber, std::move(tilt), from);
  Vector scaled = std::move(from);
  Evaluation here = co_await objective(scaled);
  // Progress is measured against the cost of the ordinary rows, since a far outlier's would drown it.
  const double ordinaryCost = std::min(here.cost, huber.loss.value(reach));
  for (Index iteration = 0; iteration < mostIterations; ++iteration) {
    const Matrix within = co_await reduceWithin(huber.model, huber.rows, scaled, delta);
    curvature.topRows(count) = within;
    const Factor factor(huber.penalty.stackedUnder(curvature, count), problem.factor);
    const Vector direction = -factor.solveNormal(here.gradient);
    co_await Spend(2000 + 3 * std::pow(static_cast<double>(count), 3));

    const double promised = -direction.dot(here.gradient);
    const double rounding = square(kEpsilon * scaled.norm());
    if (!(promised > kNegligibleGain * ordinaryCost)) break;
    LineMinimum found = co_await searchLine(objective, scaled, here, direction, 1, kSearchTolerance);
    scaled += found.distance * direction;
    here = std::move(found.there);
    if (promised * found.distance <= kEpsilon * ordinaryCost + rounding) break;
  }
  co_return scaled;
}

}  // namespace downhill

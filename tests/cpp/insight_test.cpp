#include "downhill/insight/landscape.hpp"
#include "downhill/insight/trace.hpp"
#include "downhill/insight/worked_step.hpp"
#include "support.hpp"

namespace downhill::test {

TEST_CASE("the house prices' valley is forecast without a step") {
  const Forecast insight =
      forecast(started(solved(houses()), {.scaling = Scaling::kNone, .rate = 1e-8})->plan());
  CHECK_THAT(insight.conditionNumber.value_or(0), WithinRel(782251.46, 1e-8));
  CHECK_THAT(insight.largestStableRate.value_or(0), WithinRel(1.632641820656654e-5, 1e-12));
  CHECK_THAT(insight.forecastSteps.value_or(0), WithinRel(8.82e9, 1e-3));
}

TEST_CASE("a line search leaves each gradient at right angles to the last") {
  const SharedProblem problem = solved(noisy(50), {.loss = GENERATE(LossKind::kSquared, LossKind::kHuber)});
  const auto run = started(problem, {.scaling = Scaling::kNone, .method = methodNamed("line-search")});
  run->advance(1).finish();
  const Vector first = explain(*run, 0).finish().gradient.normalized();
  const Vector second = explain(*run, 1).finish().gradient.normalized();
  CHECK_THAT(first.dot(second), WithinAbs(0, 1e-7));
}

TEST_CASE("the rows of a worked step add up to its gradient") {
  const auto run =
      started(solved(noisy(40), {.degree = 2, .loss = GENERATE(anyLoss())}), {.batchSize = GENERATE(3, 40)});
  run->advance(20).finish();
  const WorkedStep worked = explain(*run, 13).finish();
  Vector sum = Vector::Zero(3);
  for (const WorkedRow& row : worked.rows) sum += row.share;
  CHECK((sum - worked.gradient).norm() < 1e-12);
  CHECK(worked.next.raw == run->seek(14).finish().position.raw);
  CHECK(traceOf(*run).path.raw[2][14] == worked.next.raw[2]);
}

TEST_CASE("contours, surfaces and profiles lie on the cost") {
  const SharedProblem problem = solved(noisy(60, 2), {.loss = GENERATE(anyLoss())});
  const Pass objective = problem->pass();
  const auto costAt = [&](double first, double last) {
    const Vector raw = vector({first, problem->best().position.raw[1], last});
    return objective(problem->locate(Space::kRaw, raw).scaled).finish().cost;
  };
  for (const Contour& ring : contours(*problem, Space::kRaw, {0, {-10, 10}}, {2, {0, 5}}).finish()) {
    CHECK_THAT(costAt(ring.x[17], ring.y[17]) - problem->best().cost,
               WithinRel(ring.cost - problem->best().cost, 0.01));
  }
  CHECK_THAT(surface(*problem, Space::kRaw, {0, {-10, 10}}, {2, {0, 5}}, 3).finish()[5],
             WithinRel(costAt(10, 2.5), 1e-9));
  const Series costs = profile(*problem, Space::kRaw, {2, {0, 5}}, 3).finish();
  CHECK_THAT(costs[1], WithinRel(costAt(problem->best().position.raw[0], 2.5), 1e-12));
}

TEST_CASE("a cubic in years is written about a round year") {
  const SharedProblem problem =
      solved(points({2015, 2016, 2017, 2018, 2019}, {-8, -1, 0, 1, 8}), {.degree = 3});
  const Equation equation = problem->equation(problem->best().position, false);
  CHECK(equation.centre == 2017);
  CHECK((equation.coefficients - vector({0, 0, 0, 1})).norm() < 1e-14);
}

}  // namespace downhill::test

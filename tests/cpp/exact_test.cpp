#include "support.hpp"

namespace downhill::test {

TEST_CASE("the house prices have their known line") {
  const Optimum best = solved(houses())->best;
  CHECK_THAT(best.position.raw[0], WithinRel(83275.0 / 47, 1e-15));
  CHECK_THAT(best.position.raw[1], WithinRel(2705.0 / 94, 1e-15));
  CHECK_THAT(best.cost, WithinRel(465235.5623100304, 1e-14));
}

TEST_CASE("a cubic in years is exact") {
  const Table years = points({2015, 2016, 2017, 2018, 2019}, {-8, -1, 0, 1, 8});
  CHECK(solved(years, {.degree = 3})->best.position.raw == vector({-8205738913, 12204867, -6051, 1}));
}

TEST_CASE("gaps and held-out rows are set aside") {
  Table table = points({1, 2, std::nan(""), 3, 4}, {2, 4, 9, 0, 8});
  table.heldOut = {0, 0, 0, 1, 0};
  const SharedProblem problem = solved(table);
  CHECK(problem->best.position.raw == vector({0, 2}));
  CHECK(problem->best.rowsSkipped == 1);
  CHECK(problem->data.fitted.origin(2) == 4);
  CHECK_THAT(problem->best.heldOutCost.value_or(0), WithinRel(18, 1e-14));
}

TEST_CASE("unusable data is refused") {
  const auto faultOf = [](const Series& x, const Series& y) {
    const Result<SharedProblem> problem = prepare(points(x, y), {}).finish();
    REQUIRE_FALSE(problem.has_value());
    return problem.error();
  };
  CHECK(faultOf({}, {}).kind == Fault::Kind::kNoRows);
  CHECK(faultOf({1, 2}, {1e300, 0}).kind == Fault::Kind::kYOutOfRange);
  CHECK(faultOf({-1.7e308, 1.7e308}, {1, 0}).kind == Fault::Kind::kXOutOfRange);
  CHECK(faultOf({0, 5e-324}, {1, 0}).kind == Fault::Kind::kXOutOfRange);
  const Fault infinite = faultOf({1, 2, 3}, {1, 2, -kInfinity});
  CHECK(infinite.kind == Fault::Kind::kInfiniteValue);
  CHECK(infinite.row == 2);
}

TEST_CASE("the reduced cost and gradient are those of a pass, at every edge of a block") {
  const Index rows = GENERATE(1, 3, 8, 255, 256, 257, 4099);
  const auto [features, degree] = GENERATE(std::pair{1, 1}, std::pair{1, 5}, std::pair{4, 1});
  const SharedProblem problem =
      solved(noisy(rows, features),
             {.intercept = GENERATE(true, false), .degree = degree, .ridge = GENERATE(0.0, 0.5)});
  const Vector scaled = Vector::LinSpaced(problem->terms.count(), -2, 3);
  const Objective objective = problem->objective();
  const Evaluation direct = objective.evaluate(scaled).finish();
  const Problem::Standing reduced = problem->evaluate(scaled).finish();
  CHECK_THAT(reduced.cost, WithinRel(direct.cost, 1e-11));
  CHECK((reduced.gradient - direct.gradient).norm() <= 1e-11 * direct.gradient.norm());
}

TEST_CASE("a pass gives the gradient of its cost") {
  const SharedProblem problem =
      solved(noisy(45), {.degree = GENERATE(1, 3), .loss = GENERATE(anyLoss()), .ridge = 0.1});
  const Objective objective = problem->objective();
  const Vector scaled = problem->best.position.scaled.array() + 0.7;
  const Vector gradient = objective.evaluate(scaled).finish().gradient;
  for (Index j = 0; j < scaled.size(); ++j) {
    const auto costAt = [&](double shift) {
      return objective.evaluate(scaled + shift * Vector::Unit(scaled.size(), j)).finish().cost;
    };
    CHECK_THAT(gradient[j], WithinAbs((costAt(1e-6) - costAt(-1e-6)) / 2e-6, 1e-7));
  }
}

TEST_CASE("the absolute loss passes by an outlier") {
  const Optimum best = solved(points({0, 1, 2, 3, 4}, {1, 3, 50, 7, 9}), {.loss = LossKind::kAbsolute})->best;
  CHECK((best.position.raw - vector({1, 2})).norm() < 1e-13);
  CHECK_THAT(best.cost, WithinRel(9, 1e-14));
}

TEST_CASE("the Huber optimum has no gradient") {
  const Model model{.degree = GENERATE(1, 6),
                    .loss = LossKind::kHuber,
                    .delta = GENERATE(0.01, 2.0),
                    .ridge = GENERATE(0.0, 0.01)};
  const SharedProblem problem = solved(noisy(300), model);
  CHECK(problem->evaluate(problem->best.position.scaled).finish().gradient.norm() < 1e-10);
}

}  // namespace downhill::test

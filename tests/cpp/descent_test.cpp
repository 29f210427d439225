#include <numeric>

#include "downhill/insight/verdict.hpp"
#include "support.hpp"

namespace downhill::test {

TEST_CASE("the classic house-price run stops early") {
  const auto run = started(
      solved(houses()),
      {.scaling = Scaling::kNone, .rate = 1e-8, .start = vector({7, 7}), .stopRule = StopRule::kStep});
  const State last = finished(*run);
  CHECK(last.step == 6594);
  CHECK(verdictOf(*run) == Verdict::kStoppedEarly);
  CHECK_THAT(last.position.raw[0], WithinRel(7.087491491085637, 1e-12));
  CHECK_THAT(last.position.raw[1], WithinRel(33.398909106749514, 1e-12));
}

TEST_CASE("each method takes the two steps that its formula gives") {
  // J = (w − 2)²/2 from w = 0, at rate 0.1. The first gradient is −2.
  const auto [method, expected] = GENERATE(table<MethodId, double>({
      {methodNamed("plain"), 0.2 + 0.1 * 1.8},
      {methodNamed("line-search"), 2},
      {methodNamed("momentum"), 0.2 + 0.1 * (0.9 * 2 + 1.8)},
      {methodNamed("nesterov"), 0.38 + 0.1 * (1.62 + 0.9 * (0.9 * 2 + 1.62))},
      {methodNamed("adagrad"), 0.1 + 0.1 * 1.9 / std::sqrt(4 + 1.9 * 1.9)},
      {methodNamed("rmsprop"), 1 + 0.1 / std::sqrt(0.99 * 0.04 + 0.01)},
      {methodNamed("adam"), 0.1 + 0.1 * (0.37 / 0.19) / std::sqrt((0.999 * 0.004 + 0.00361) / 0.001999)},
  }));
  const auto run = started(solved(points({1}, {2}), {.intercept = false}),
                           {.method = method, .rate = 0.1, .stopRule = StopRule::kNever, .maxSteps = 2});
  CHECK_THAT(finished(*run).position.raw[0], WithinRel(expected, 1e-7));
}

TEST_CASE("the schedules follow their formulas") {
  CHECK(Schedule{ScheduleKind::kInverseTime, 6, 0.5}.at(4) == 2);
  CHECK_THAT((Schedule{ScheduleKind::kExponential, 6, std::numbers::ln2}.at(2)), WithinRel(1.5, 1e-15));
  CHECK_THAT((Schedule{ScheduleKind::kCosine, 6, 0, 30}.at(10)), WithinRel(4.5, 1e-15));
}

TEST_CASE("a shuffle gives every row once in each epoch, in a new order") {
  const Index count = GENERATE(9, 64, 1025);
  const Sampler sampler(Sampling::kShuffle, 1, count);
  std::vector<std::uint32_t> all(count);
  std::iota(all.begin(), all.end(), 0U);
  std::vector<std::uint32_t> previous = all;
  std::uint64_t counter = 0;
  for (int epoch = 0; epoch < 3; ++epoch) {
    std::vector<std::uint32_t> rows(count);
    sampler.draw(counter, rows);
    CHECK(std::ranges::is_permutation(rows, all));
    CHECK(rows != std::exchange(previous, rows));
  }
}

TEST_CASE("every row is as likely at every place of the stream") {
  const Index count = GENERATE(2, 3, 7, 10);
  constexpr int kEpochs = 4000;
  const Sampler sampler(GENERATE(Sampling::kShuffle, Sampling::kReplace), 7, count);
  Matrix seen = Matrix::Zero(count, count);
  std::uint64_t counter = 0;
  std::vector<std::uint32_t> rows(count);
  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    sampler.draw(counter, rows);
    for (Index place = 0; place < count; ++place) seen(place, rows[place]) += 1;
  }
  const double expected = kEpochs / static_cast<double>(count);
  CHECK((seen.array() - expected).abs().maxCoeff() < 4.5 * std::sqrt(expected));
}

TEST_CASE("a run has the same bits when it is sliced and when it is replayed") {
  const SharedProblem problem =
      solved(noisy(GENERATE(13, 4200)), {.degree = GENERATE(1, 2), .loss = GENERATE(anyLoss())});
  const Options options{.scaling = GENERATE(Scaling::kStandardize, Scaling::kNone),
                        .method = methodNamed("adam"),
                        .batchSize = GENERATE(1, 300, 1e9),
                        .stopRule = StopRule::kNever,
                        .maxSteps = 170};
  const auto whole = started(problem, options);
  const auto sliced = started(problem, options);
  const State last = finished(*whole);
  sliced->advance(164).finish();
  CHECK(sliced->seek(164).finish().position.raw == whole->seek(164).finish().position.raw);
  CHECK(finished(*sliced).position.raw == last.position.raw);
}

TEST_CASE("the defaults converge under every loss") {
  const auto run = started(solved(noisy(200, GENERATE(1, 3)), {.loss = GENERATE(anyLoss())}));
  const State last = finished(*run);
  CHECK(verdictOf(*run) == Verdict::kConverged);
  CHECK_THAT(last.cost, WithinRel(run->plan().problem->best().cost, 1e-6));
}

TEST_CASE("whitened, a polynomial of any degree takes as few steps as a line") {
  const SharedProblem problem =
      solved(noisy(GENERATE(8, 60)), {.degree = GENERATE(2, 7, 12), .ridge = GENERATE(0.0, 0.1)});
  const auto run = started(problem, {.scaling = Scaling::kWhiten});
  const State last = finished(*run);
  CHECK(verdictOf(*run) == Verdict::kConverged);
  CHECK(last.step < 60);
  const Pass pass = problem->pass();
  CHECK_THAT(pass(last.position.scaled).finish().cost, WithinAbs(problem->best().cost, 1e-7));
}

TEST_CASE("a blow-up ends while its numbers are finite") {
  const auto run =
      started(solved(houses()), {.batchSize = GENERATE(1, 7), .rate = GENERATE(3.0, 1e100, 1e308)});
  const State last = finished(*run);
  CHECK(verdictOf(*run) == Verdict::kDiverged);
  CHECK(std::isfinite(last.cost));
  CHECK(last.gradient.raw.allFinite());
}

}  // namespace downhill::test

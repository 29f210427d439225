#include "downhill/descent/tuning.hpp"

namespace downhill {
namespace {

/// A few million steps, or as many as take a few seconds.
Step defaultMaxSteps(const Problem& problem, const Settings& settings) {
  const double affordable = std::clamp(3e9 / stepWork(problem, settings), 300.0, 5e6);
  const double magnitude = std::pow(10, std::floor(std::log10(affordable)));
  const auto steps = static_cast<Step>(std::floor(affordable / magnitude) * magnitude);
  // A shuffled run is at its best when it has seen every row equally often.
  const Step epochs = steps * settings.batchSize / problem.data.fitted.count;
  const bool shuffled = settings.sampled && settings.sampling == Sampling::kShuffle;
  return shuffled && epochs > 0 ? endOfEpoch(problem, settings, epochs) : steps;
}

/// What a run is up against.
struct Terrain {
  /// How far the predictions have to move.
  double reach;
  /// A residual of that size, over the loss's slope there: 1 for the squared loss.
  double softness = 1;
  /// Whether the gradient stays large until very near the optimum, so that only a falling rate can get there.
  bool sharp = false;
  /// Whether the cost is like a polyhedron at the optimum, and so may have a nearly level edge.
  bool faceted = false;
  Curvature curvature;
};

Terrain survey(const Problem& problem, const Settings& settings, const Curvature& curvature) {
  const double reach = std::max(problem.distanceFromBest(settings.start.scaled), problem.typicalY.spread());
  Terrain terrain{.reach = reach, .curvature = curvature};
  const bool absolute = problem.loss.kind == LossKind::kAbsolute;
  terrain.sharp = absolute || terrain.reach > 30 * problem.loss.delta;
  if (!terrain.sharp) return terrain;
  terrain.softness = terrain.reach / problem.loss.slope(terrain.reach);
  terrain.faceted = absolute || problem.best.cost > 3 * square(problem.loss.delta);
  terrain.curvature = measureCurvature(problem, settings.space, terrain.softness);
  return terrain;
}

/// The rate that would have the same effect in plain descent, per unit of this method's rate.
double gain(const Settings& settings, const Terrain& terrain) {
  if (!settings.isAdaptive()) return 1 / (1 - settings.carry());
  const double gradient = terrain.reach * std::sqrt(terrain.curvature.largest / terrain.softness);
  return 1 / (gradient + settings.epsilon);
}

double chooseRate(const Settings& settings, const Terrain& terrain) {
  const Curvature& curvature = terrain.curvature;
  if (settings.isAdaptive()) {
    const double share = settings.method == Method::kAdaGrad ? 0.5
                         : settings.method == Method::kAdam  ? 0.1
                                                             : 0.03;
    return share / (curvature.largest * gain(settings, terrain));
  }
  // On a round bowl the fastest rate lands in one step. This one takes some fifty, which can be watched.
  const double gentle = 0.3 / (curvature.smallest * gain(settings, terrain));
  const double safe = 1 / (curvature.largest + 4 * curvature.ofSampling(settings) * gain(settings, terrain));
  return std::min(gentle, safe);
}

ScheduleKind chooseSchedule(const Settings& settings, const Terrain& terrain) {
  const bool normalized = settings.isAdaptive() && (settings.sampled || settings.method != Method::kAdaGrad);
  if (terrain.sharp || normalized) return ScheduleKind::kExponential;
  return settings.sampled ? ScheduleKind::kInverseTime : ScheduleKind::kConstant;
}

/// The rate must fall slowly enough for the flattest direction to keep up.
double chooseDecay(const Problem& problem, const Settings& settings, const Terrain& terrain) {
  const double rows = problem.data.fitted.size();
  const double pace = std::min(settings.schedule.rate * gain(settings, terrain) * terrain.curvature.smallest,
                               std::min(0.3, 1 - settings.carry()));
  if (settings.schedule.kind == ScheduleKind::kInverseTime) return pace / (problem.isSquared() ? 3 : 5);

  // However flat that direction is, the rate should get small before the steps run out.
  const double fall = std::log(1e7 * terrain.reach / problem.typicalY.spread());
  const double slowest = fall / static_cast<double>(defaultMaxSteps(problem, settings));
  if (settings.sampled) return slowest;

  // How many times over the steps should add up to the way there. Where ε drowns the gradient, they also
  // shrink with the error, and more is needed.
  const double drowned = settings.isAdaptive() ? settings.epsilon * gain(settings, terrain) : 0;
  const double patience = terrain.faceted ? std::clamp(3000 / std::sqrt(rows), 30.0, 1000.0) : 15;
  return std::max(pace / (patience + 200 * drowned), slowest);
}

}  // namespace

double stepWork(const Problem& problem, const Settings& settings) {
  const auto terms = static_cast<double>(problem.terms.count());
  const double products = terms == 2 ? 2 : 20 + 0.6 * square(terms);
  const double update =
      10 + (settings.isAdaptive() ? 8 : 3) * terms + (settings.space == Space::kRaw ? 2 * products : 0);
  if (settings.sampled) {
    // Rows drawn at random from large data are not in the cache.
    const bool cached = problem.data.fitted.cells.size() < 500'000;
    return update + static_cast<double>(settings.batchSize) * terms * (cached ? 3 : 10);
  }
  const double searches = settings.method == Method::kLineSearch ? 6 : 1;
  return update + (problem.isSquared() ? 2 * products : searches * problem.objective().passWork());
}

Step endOfEpoch(const Problem& problem, const Settings& settings, Step epochs) {
  return (epochs * problem.data.fitted.count + settings.batchSize - 1) / settings.batchSize;
}

Settings takeGivenOptions(const Problem& problem, const Options& options) {
  Settings settings;
  settings.space = options.scaling == Scaling::kNone ? Space::kRaw : Space::kScaled;
  settings.method = options.method;

  const double rows = problem.data.fitted.size();
  settings.batchSize = static_cast<Index>(std::min(options.batchSize.value_or(rows), rows));
  settings.sampled = settings.batchSize < problem.data.fitted.count;
  settings.sampling = options.sampling;
  settings.seed = options.seed;

  const auto take = [](double& setting, std::optional<double> given, bool used) {
    if (used && given) setting = *given;
  };
  const bool adam = options.method == Method::kAdam;
  const bool rmsProp = options.method == Method::kRmsProp;
  if (rmsProp) settings.beta2 = 0.99;
  if (options.method == Method::kAdaGrad) settings.epsilon = 1e-10;
  take(settings.momentum, options.momentum, settings.hasVelocity());
  take(settings.beta1, options.beta1, adam);
  take(settings.beta2, options.beta2, adam || rmsProp);
  take(settings.epsilon, options.epsilon, settings.isAdaptive());

  settings.startAtOptimum = options.startAtOptimum;
  const Vector start = options.start.size() > 0 ? options.start : Vector::Zero(problem.terms.count());
  settings.start = options.startAtOptimum ? problem.best.position : problem.terms.locate(Space::kRaw, start);

  settings.stopRule = options.stopRule;
  settings.stopTolerance =
      options.stopTolerance.value_or(options.stopRule == StopRule::kOptimum ? kOptimumTolerance : 1e-5);
  settings.maxSteps =
      options.maxSteps ? static_cast<Step>(*options.maxSteps) : defaultMaxSteps(problem, settings);
  return settings;
}

double tune(const Problem& problem, const Options& options, const Curvature& curvature, Settings& settings) {
  const Terrain terrain = survey(problem, settings, curvature);
  const double autoRate = chooseRate(settings, terrain);
  Schedule& schedule = settings.schedule;
  schedule.rate = options.rate.value_or(autoRate);
  schedule.length = std::max(1.0, static_cast<double>(settings.maxSteps));
  if (settings.method == Method::kLineSearch) return autoRate;

  schedule.kind = options.schedule;
  if (schedule.kind == ScheduleKind::kAuto) {
    schedule.kind = options.rate ? ScheduleKind::kConstant : chooseSchedule(settings, terrain);
  }
  if (schedule.kind == ScheduleKind::kInverseTime || schedule.kind == ScheduleKind::kExponential) {
    schedule.decay = options.decay.value_or(chooseDecay(problem, settings, terrain));
  }
  return autoRate;
}

}  // namespace downhill

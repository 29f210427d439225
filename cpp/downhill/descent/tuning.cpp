#include "downhill/descent/tuning.hpp"

#include "downhill/descent/step_limit.hpp"

namespace downhill {
namespace {

/// On a round bowl the fastest rate lands in one step. Closing this share of the gap at each step takes some
/// fifty, which can be watched.
constexpr double kWatchablePace = 0.3;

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
  const double corner = problem.loss.corner();
  // A rate that suits the parabola moves δ at a step, and would crawl over a way much longer than that.
  Terrain terrain{.reach = reach, .sharp = reach > 30 * corner, .curvature = curvature};
  if (!terrain.sharp) return terrain;
  terrain.softness = reach / problem.loss.slope(reach);
  // At a cost of 3δ² the typical residual is 3.5δ, so few rows are on the parabola.
  terrain.faceted = corner == 0 || problem.best().cost > 3 * square(corner);
  terrain.curvature = measureCurvature(problem, settings, terrain.softness);
  return terrain;
}

/// The rate that would have the same effect in plain descent, per unit of this method's rate.
double gain(const Settings& settings, const Terrain& terrain) {
  if (!settings.method().isAdaptive()) return 1 / (1 - settings.carry());
  const double gradient = terrain.reach * std::sqrt(terrain.curvature.largest / terrain.softness);
  return 1 / (gradient + *settings.constants.epsilon);
}

double chooseRate(const Settings& settings, const Terrain& terrain) {
  const Curvature& curvature = terrain.curvature;
  if (const auto stride = settings.method().stride) return *stride / (curvature.largest * gain(settings, terrain));
  const double gentle = kWatchablePace / (curvature.smallest * gain(settings, terrain));
  const double safe = 1 / (curvature.largest + 4 * curvature.ofSampling * gain(settings, terrain));
  return std::min(gentle, safe);
}

ScheduleKind chooseSchedule(const Settings& settings, const Terrain& terrain) {
  const bool normalized = settings.method().isAdaptive() && (settings.sampled || !settings.method().anneals);
  if (terrain.sharp || normalized) return ScheduleKind::kExponential;
  return settings.sampled ? ScheduleKind::kInverseTime : ScheduleKind::kConstant;
}

/// The rate must fall slowly enough for the flattest direction to keep up.
double chooseDecay(const Problem& problem, const Settings& settings, const Terrain& terrain) {
  const double rows = problem.data.fitted.size();
  const double pace = std::min(settings.schedule.rate * gain(settings, terrain) * terrain.curvature.smallest,
                               std::min(kWatchablePace, 1 - settings.carry()));
  if (settings.schedule.kind == ScheduleKind::kInverseTime) return pace / (problem.loss.isRobust() ? 5 : 3);

  // However flat that direction is, the rate should get small before the steps run out.
  const double fall = std::log(1e7 * terrain.reach / problem.typicalY.spread());
  const double slowest = fall / static_cast<double>(defaultMaxSteps(problem, settings));
  if (settings.sampled) return slowest;

  // How many times over the steps should add up to the way there. Where ε drowns the gradient, they also
  // shrink with the error, and more is needed.
  const double drowned = settings.method().isAdaptive() ? *settings.constants.epsilon * gain(settings, terrain) : 0;
  const double patience = terrain.faceted ? std::clamp(3000 / std::sqrt(rows), 30.0, 1000.0) : 15;
  return std::max(pace / (patience + 200 * drowned), slowest);
}

}  // namespace

double tune(const Problem& problem, const Options& options, const Curvature& curvature, Settings& settings) {
  const Terrain terrain = survey(problem, settings, curvature);
  const double autoRate = chooseRate(settings, terrain);
  Schedule& schedule = settings.schedule;
  schedule.rate = options.rate.value_or(autoRate);
  schedule.length = std::max(1.0, static_cast<double>(settings.maxSteps));
  if (settings.method().findsRate) return autoRate;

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

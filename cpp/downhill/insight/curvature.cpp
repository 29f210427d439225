#include "downhill/insight/curvature.hpp"

namespace downhill {

Curvature measureCurvature(const Problem& problem, Space space, double softness) {
  if (problem.factor.rank() == 0) return {};
  const Terms& terms = problem.terms;
  const bool raw = space == Space::kRaw;
  const Matrix axes = terms.axes(space);
  const Matrix data = problem.reduction.ofTerms() / std::sqrt(softness);
  const Factor factor(withRidge(data, terms, problem.ridge), problem.factor);

  // The smallest comes from the largest of the inverse, which stays accurate at any condition number.
  const Matrix inverse = raw ? product(terms.toRaw(), factor.inverse()) : factor.inverse();
  Curvature curvature;
  curvature.largest = square(largestSingularValue(product(factor.upper(), axes)));
  curvature.smallest = std::min(curvature.largest, square(1 / largestSingularValue(inverse)));
  curvature.meanRow = product(data, axes).squaredNorm();

  Vector extremes(terms.count());
  const auto extreme = [&](Index feature) {
    const Summary& x = problem.data.summaries[feature];
    const Standardizer z = raw ? Standardizer{} : terms.standardizer(feature);
    return std::max(-z(x.low), z(x.high));
  };
  terms.expand(1.0, extreme, extremes.data());
  curvature.largestRow = extremes.squaredNorm() / softness;
  return curvature;
}

}  // namespace downhill

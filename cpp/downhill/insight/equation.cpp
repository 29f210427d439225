#include "downhill/insight/equation.hpp"

namespace downhill {
namespace {

constexpr int kFewestDigits = 4;
constexpr int kComfortableDigits = 7;
constexpr int kMostDigits = 17;

/// Enough that rounding moves the curve by less than a thousandth of its height, about a pixel.
Equation withDigits(const Problem& problem, double centre, Vector coefficients, double height) {
  const Terms& terms = problem.terms;
  Vector extremes(terms.count());
  const auto extreme = [&](Index feature) {
    const Summary& x = problem.data.summaries[feature];
    return std::max(centre - x.low, x.high - centre);
  };
  terms.expand(1.0, extreme, extremes.data());
  const double needed = std::ceil(std::log10(5000 * coefficients.cwiseAbs().dot(extremes) / height));
  const double digits = std::clamp<double>(keepFinite(needed), kFewestDigits, kMostDigits);
  return {centre, std::move(coefficients), static_cast<int>(digits)};
}

/// The mean, rounded at the leading digit of the spread.
double roundCentre(const Summary& x) {
  const double exponent = std::floor(std::log10(x.spread()));
  // Negative powers of ten are not exact, so dividing by a positive one gives the rounder number.
  const double power = std::pow(10, std::abs(exponent));
  return exponent < 0 ? std::round(x.mean * power) / power : std::round(x.mean / power) * power;
}

}  // namespace

Equation writeEquation(const Problem& problem, const Position& position, bool preferCentre) {
  const Terms& terms = problem.terms;
  // A curve that is far from the data is drawn on its own scale, if at all.
  const double height = std::max(
      {problem.y().high - problem.y().low, problem.y().spread(), problem.distanceFromBest(position.scaled)});

  Equation plain = withDigits(problem, 0, position.raw, height);
  if ((plain.digits <= kComfortableDigits && !preferCentre) || !terms.intercept || terms.features() > 1)
    return plain;
  const double centre = roundCentre(problem.data.summaries[0]);
  Equation centred = withDigits(problem, centre, terms.unscale(position.scaled, centre), height);
  const bool better = preferCentre || centred.digits < plain.digits - 1;
  return better && centred.coefficients.allFinite() ? centred : plain;
}

}  // namespace downhill

#include "downhill/objective/line_sums.hpp"

namespace downhill {
namespace {

/// The choices are template arguments so that the loop holds no branch.
template <LossKind Kind, bool WithCost>
LineSums sumAs(const LinePoints& points, double intercept, double weight, double delta) {
  const auto [x, y, count, centre] = points;
  const Loss loss{Kind, delta};
  Pair losses{};
  Pair slopes{};
  Pair moments{};
  Index i = 0;
  for (; i + 4 <= count; i += 4) {
    const Pair ua = loadPair(x + i) - centre;
    const Pair ub = loadPair(x + i + 2) - centre;
    const Pair ra = (intercept - loadPair(y + i)) + weight * ua;
    const Pair rb = (intercept - loadPair(y + i + 2)) + weight * ub;
    if constexpr (WithCost) losses += loss.value(ra) + loss.value(rb);
    slopes += loss.slope(ra) + loss.slope(rb);
    moments += loss.slope(ra) * ua + loss.slope(rb) * ub;
  }
  LineSums sums{total(losses), total(slopes), total(moments)};
  for (; i < count; ++i) {
    const double residual = (intercept - y[i]) + weight * (x[i] - centre);
    sums.loss += loss.value(residual);
    sums.slope += loss.slope(residual);
    sums.moment += loss.slope(residual) * (x[i] - centre);
  }
  return sums;
}

template <LossKind Kind>
auto sumFor(Need need) {
  return need == Need::kGradient ? sumAs<Kind, false> : sumAs<Kind, true>;
}

}  // namespace

LineSums sumAlongLine(const LinePoints& points, double intercept, double weight, const Loss& loss,
                      Need need) {
  const auto sum = loss.isSmooth() ? sumFor<LossKind::kHuber>(need) : sumFor<LossKind::kAbsolute>(need);
  return sum(points, intercept, weight, loss.delta);
}

}  // namespace downhill

#pragma once

#include "downhill/insight/forecast.hpp"

namespace downhill {

/// One parameter, and the stretch of it that is in view.
struct Axis {
  int parameter = 0;
  Interval range;
};

/// A closed ring about the optimum.
struct Contour {
  double cost = 0;
  Series x;
  Series y;
};

/// The cost over all the fitted rows.
Job<double> costAt(const Problem& problem, Vector scaled);

/// For each parameter, the root of the squared loss's curvature along it. Axes whose units are in inverse
/// proportion to these show the valley as wide as any axes can.
Vector steepness(const Problem& problem, Space space);

/// The cost at evenly spaced values of one parameter, ends included, with the others held at their best.
Job<Series> profile(const Problem& problem, Space space, Axis axis, int count);

/// The same over two parameters: a row of `count` costs along x, for each of `count` values of y.
Job<Series> surface(const Problem& problem, Space space, Axis x, Axis y, int count);

/// Level curves of the cost over two parameters, with the others held at their best. The lowest is first, and
/// the highest passes through the highest corner of the view. A ring that would run very far out of the view,
/// along a thin or flat valley, is cut short there.
Job<std::vector<Contour>> contours(const Problem& problem, Space space, Axis x, Axis y);

}  // namespace downhill

#include "downhill/objective/coordinates.hpp"

namespace downhill {

void Coordinates::toScaled(const Vector& parameters, Vector& scaled) const {
  if (isIdentity) {
    scaled = parameters;
    return;
  }
  subtract(parameters, anchor, scaled);
  multiplyUpper(axes, scaled);
  scaled += scaledAnchor;
}

}  // namespace downhill

#pragma once

/// A quicker pass for a model of degree 1, which reads the features as they are and never standardises them.

#include "downhill/objective/pass.hpp"

namespace downhill {

/// Rows in one turn: as many as can keep their residuals in registers while the features go by.
inline constexpr Index kPlaneStride = 12;

/// Whether the model is of degree 1, with each feature's mean so near 0 that leaving it in loses few digits.
bool isPlaneNearOrigin(const Model& model);

/// Adds the losses and gradients of the rows from `first` on, in whole strides. Returns the first that is
/// left.
Index addAlongPlane(const Pass& pass, const Vector& scaled, Index first, Index end, Need need,
                    Evaluation& sums);

}  // namespace downhill

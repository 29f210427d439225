#pragma once

#include "downhill/descent/run.hpp"

namespace downhill {

enum class Verdict : std::uint8_t { kRunning, kConverged, kStoppedEarly, kHovering, kDiverged, kOutOfSteps };

/// How the run went, judged against the reference.
Verdict verdictOf(const Run& run);

}  // namespace downhill

#pragma once

#include "downhill/descent/run.hpp"

namespace downhill {

struct WorkedRow {
  /// In the caller's table.
  int row = 0;
  double prediction = 0;
  double residual = 0;
  /// This row's part of the loss's gradient.
  Vector share;
};

/// The arithmetic of one step. Its vectors are in the run's space.
struct WorkedStep {
  double rate = 0;
  Vector before;
  Vector gradient;
  /// After this step's gradient has been taken in.
  std::vector<Remembered> memory;
  Vector after;
  Position next;
  int rowCount = 0;
  /// The first 200 of the batch.
  std::vector<WorkedRow> rows;
};

/// From `step` to the next, whether or not the run went on to take it.
Job<WorkedStep> explain(Run& run, Step step);

}  // namespace downhill

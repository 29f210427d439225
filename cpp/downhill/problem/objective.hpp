#pragma once

#include "downhill/problem/terms.hpp"

namespace downhill {

struct Evaluation {
  double cost = 0;
  /// With respect to the scaled parameters.
  Vector gradient;
};

/// The cost as its definition gives it, by a pass over the rows.
struct Objective {
  const Terms& terms;
  const Rows& rows;
  Loss loss;
  double ridge = 0;

  Job<Evaluation> evaluate(const Vector& scaled) const;

  /// The same bits without a pause, for when `isQuick`.
  void evaluateNow(const Vector& scaled, Evaluation& result) const;

  [[nodiscard]] double passWork() const { return rowWork() * (rows.size() + 64); }
  [[nodiscard]] bool isQuick() const { return rows.count <= chunkRows(); }

  /// The ridge's part of the cost, and its gradient.
  void addPenalty(const Vector& scaled, Evaluation& result) const;

 private:
  [[nodiscard]] double rowWork() const;
  [[nodiscard]] Index chunkRows() const;
  void addChunk(const Vector& scaled, Index first, Evaluation& sums) const;
  void average(const Vector& scaled, Evaluation& sums) const;
};

/// Σloss(r), Σslope(r) and Σslope(r)·x over residuals r = intercept − y + weight·x, with x less `centre`.
struct LineSums {
  double loss = 0;
  double slope = 0;
  double moment = 0;
};

LineSums sumAlongLine(const Loss& loss, const double* x, const double* y, Index count, double centre,
                      double intercept, double weight);

}  // namespace downhill

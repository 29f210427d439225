#include "downhill/descent/kernels/stretch.hpp"

namespace downhill {

void saveAt(Descent& descent, Index k, const PairStep& step) {
  const Index size = descent.cursor.parameters.size();
  const auto save = [=](Vector& to, Pair pair) {
    to.resize(size);
    setPairAt(to.data(), size, k, pair);
  };
  save(descent.cursor.parameters, step.before);
  save(descent.update.gradient, step.gradient);
  save(descent.update.move, step.move);
  save(descent.update.next, step.next);
  Matrix& memory = descent.cursor.optimizer.memory();
  for (Index j = 0; j < memory.cols(); ++j) setPairAt(&memory(0, j), size, k, step.memory[j]);
}

}  // namespace downhill

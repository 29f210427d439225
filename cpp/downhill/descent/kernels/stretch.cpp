#include "downhill/descent/kernels/stretch.hpp"

namespace downhill {

void saveAt(Descent& descent, Index k, Pair parameters, Pair gradient, Pair move, const Memory<Pair>& memory) {
  const Index size = descent.cursor.parameters.size();
  descent.update.gradient.resize(size);
  descent.update.move.resize(size);
  setPairAt(descent.cursor.parameters.data(), size, k, parameters);
  setPairAt(descent.update.gradient.data(), size, k, gradient);
  setPairAt(descent.update.move.data(), size, k, move);
  Matrix& saved = descent.cursor.optimizer.memory();
  for (Index j = 0; j < saved.cols(); ++j) setPairAt(&saved(0, j), size, k, memory[j]);
}

}  // namespace downhill

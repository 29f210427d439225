#pragma once

#include <cstdlib>

namespace downhill {

/// An allocation that fails would abort the WebAssembly module for good, so a large one is tried first.
inline bool hasRoom(double bytes) {
  // Volatile, or the compiler would drop the trial.
  void* volatile trial = std::malloc(static_cast<std::size_t>(bytes));
  const bool found = trial != nullptr;
  std::free(trial);
  return found;
}

}  // namespace downhill

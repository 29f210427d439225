#pragma once

#include <memory>

#include "downhill/problem/problem.hpp"

namespace downhill {

using SharedProblem = std::shared_ptr<const Problem>;

/// Reduces the data and finds the exact answer.
Job<Result<SharedProblem>> prepare(Table table, Model model);

}  // namespace downhill

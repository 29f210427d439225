#pragma once

#include <variant>

#include "downhill/optimizer/adagrad.hpp"
#include "downhill/optimizer/adam.hpp"
#include "downhill/optimizer/line_search.hpp"
#include "downhill/optimizer/momentum.hpp"
#include "downhill/optimizer/nesterov.hpp"
#include "downhill/optimizer/plain.hpp"
#include "downhill/optimizer/rmsprop.hpp"

namespace downhill {

/// Every method, in the order of the menu. The first is the default.
using AnyMethod = std::variant<Plain, LineSearch, Momentum, Nesterov, AdaGrad, RmsProp, Adam>;

}  // namespace downhill

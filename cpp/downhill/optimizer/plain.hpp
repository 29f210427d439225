#pragma once

#include "downhill/optimizer/method.hpp"

namespace downhill {

/// θ ← θ − α·g
struct Plain : Method {
  static constexpr Traits kTraits{.name = "plain"};

  explicit Plain(const Constants& /*constants*/) {}

  template <class T>
  T direction(T g, Memory<T>& /*memory*/) const {
    return g;
  }

  [[nodiscard]] std::optional<Inertia> inertia() const { return Inertia{}; }
};

}  // namespace downhill

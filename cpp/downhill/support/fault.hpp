#pragma once

#include <cstdint>
#include <expected>

namespace downhill {

/// A refusal that depends on the data. Each option's own range is the caller's to check.
struct Fault {
  enum class Kind : std::uint8_t {
    kNoRows,
    kInfiniteValue,
    kXOutOfRange,
    kYOutOfRange,
    kRidgeOutOfRange,
    kDeltaOutOfRange,
    kStartOutOfRange,
    kScalingOutOfRange,
  };

  Kind kind = Kind::kNoRows;
  /// Where the infinite value is. y is the last column.
  int row = 0;
  int column = 0;
};

template <class T>
using Result = std::expected<T, Fault>;

inline std::unexpected<Fault> refuse(Fault::Kind kind) { return std::unexpected(Fault{.kind = kind}); }

}  // namespace downhill

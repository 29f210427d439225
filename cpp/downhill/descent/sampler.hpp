#pragma once

#include <cstdint>
#include <span>

#include "downhill/support/algebra.hpp"

namespace downhill {

enum class Sampling : std::uint8_t { kShuffle, kReplace };

/// An endless stream of rows. Its whole state is one counter, so a run can resume it from any checkpoint.
/// Shuffling goes through every row once per epoch, and a batch may run over from one epoch into the next.
/// web/page/export/numpy.ts writes the same streams in Python.
class Sampler {
 public:
  Sampler(Sampling sampling, std::uint32_t seed, Index rows);

  /// Fills `rows` with the stream's next rows, and moves the counter past them.
  void draw(std::uint64_t& counter, std::span<std::uint32_t> rows) const;

 private:
  [[nodiscard]] std::uint64_t random(std::uint64_t index) const;
  void drawAny(std::uint64_t& counter, std::span<std::uint32_t> rows) const;
  void drawShuffled(std::uint64_t& counter, std::span<std::uint32_t> rows) const;

  Sampling sampling_;
  std::uint64_t seed_;
  std::uint64_t rows_;
  unsigned bits_;
};

}  // namespace downhill

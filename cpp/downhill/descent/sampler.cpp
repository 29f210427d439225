#include "downhill/descent/sampler.hpp"

#include <bit>

namespace downhill {

Sampler::Sampler(Sampling sampling, std::uint32_t seed, Index rows)
    : sampling_(sampling),
      seed_(std::uint64_t{seed} << 32U),
      rows_(static_cast<std::uint32_t>(rows)),
      bits_(std::bit_width(rows_ - 1)) {}

/// SplitMix64, which can jump to any index.
[[gnu::always_inline]] inline std::uint64_t Sampler::random(std::uint64_t index) const {
  std::uint64_t z = seed_ + (index + 1) * 0x9E3779B97F4A7C15U;
  z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
  z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
  return z ^ (z >> 31U);
}

void Sampler::draw(std::uint64_t& counter, std::span<std::uint32_t> rows) const {
  if (sampling_ == Sampling::kShuffle) {
    drawShuffled(counter, rows);
    return;
  }
  std::uint64_t index = counter;
  const std::uint64_t count = rows_;
  for (std::uint32_t& row : rows) row = static_cast<std::uint32_t>((random(index++) >> 32U) * count >> 32U);
  counter = index;
}

/// Each epoch scrambles the numbers below a power of two with its own key, and skips those past the last row.
/// Every operation of the scramble can be undone, so each number comes up exactly once.
void Sampler::drawShuffled(std::uint64_t& counter, std::span<std::uint32_t> rows) const {
  const std::uint32_t mask = (1U << bits_) - 1;
  const int half = (bits_ + 1) / 2;
  const std::uint32_t count = rows_;
  for (std::size_t filled = 0; filled < rows.size();) {
    const std::uint64_t key = random(counter >> bits_);
    const auto round = [&](std::uint32_t value, unsigned shift) {
      value = (value + static_cast<std::uint32_t>(key >> shift)) * 0x2C1B3C6DU & mask;
      return value ^ (value >> half);
    };
    const std::uint32_t first = static_cast<std::uint32_t>(counter) & mask;
    std::uint32_t place = first;
    for (; place <= mask && filled < rows.size(); ++place) {
      const std::uint32_t row = round(round(round(place, 0), 21), 42);
      rows[filled] = row;
      filled += static_cast<std::size_t>(row < count);
    }
    counter += place - first;
  }
}

}  // namespace downhill

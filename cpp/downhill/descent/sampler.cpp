#include "downhill/descent/sampler.hpp"

#include <bit>

namespace downhill {

Sampler::Sampler(Sampling sampling, std::uint32_t seed, Index rows)
    : sampling_(sampling),
      seed_(std::uint64_t{seed} << 32U),
      rows_(rows),
      bits_(static_cast<unsigned>(std::bit_width(rows_ - 1))) {}

/// SplitMix64, which can jump to any index.
std::uint64_t Sampler::random(std::uint64_t index) const {
  std::uint64_t z = seed_ + (index + 1) * 0x9E3779B97F4A7C15U;
  z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9U;
  z = (z ^ (z >> 27U)) * 0x94D049BB133111EBU;
  return z ^ (z >> 31U);
}

/// Spreads the low 32 bits over the rows.
std::uint32_t Sampler::toRow(std::uint64_t bits) const {
  return static_cast<std::uint32_t>((bits & 0xFFFFFFFFU) * rows_ >> 32U);
}

void Sampler::draw(std::uint64_t& counter, std::span<std::uint32_t> rows) const {
  if (sampling_ == Sampling::kShuffle) {
    drawShuffled(counter, rows);
  } else {
    drawAny(counter, rows);
  }
}

/// Each random number gives two rows, from its low half and then its high half.
void Sampler::drawAny(std::uint64_t& counter, std::span<std::uint32_t> rows) const {
  std::uint64_t index = counter / 2;
  std::size_t filled = 0;
  if (counter % 2 == 1 && !rows.empty()) rows[filled++] = toRow(random(index++) >> 32U);
  for (; filled + 1 < rows.size(); filled += 2) {
    const std::uint64_t bits = random(index++);
    rows[filled] = toRow(bits);
    rows[filled + 1] = toRow(bits >> 32U);
  }
  if (filled < rows.size()) rows[filled] = toRow(random(index));
  counter += rows.size();
}

/// Each epoch scrambles the numbers below a power of two with its own key, and skips those past the last row.
/// Every operation of the scramble can be undone, so each number comes up exactly once. A few bits cannot be
/// scrambled well, so the rows are also rotated, which makes each as likely as any other at every place.
void Sampler::drawShuffled(std::uint64_t& counter, std::span<std::uint32_t> rows) const {
  using Quad = std::uint32_t __attribute__((vector_size(16)));
  const std::uint32_t mask = (1U << bits_) - 1;
  const unsigned half = (bits_ + 1) / 2;
  const auto count = static_cast<std::uint32_t>(rows_);
  for (std::size_t filled = 0; filled < rows.size();) {
    const std::uint64_t key = random(counter >> bits_);
    const auto round = [&](Quad values, unsigned shift) {
      const auto part = static_cast<std::uint32_t>(key >> shift);
      values = (values + part) * (part >> 8U | 1U) & mask;
      return values ^ (values >> half);
    };
    const std::uint32_t turn = toRow(key >> 32U);
    const std::uint32_t first = static_cast<std::uint32_t>(counter) & mask;
    std::uint32_t place = first;
    while (place <= mask && filled < rows.size()) {
      const Quad scrambled = round(round(round(place + Quad{0, 1, 2, 3}, 0), 16), 32);
      const Quad turned = scrambled < turn ? scrambled + (count - turn) : scrambled - turn;
      const auto offer = [&](int lane) {
        rows[filled] = turned[lane];
        filled += static_cast<std::size_t>(scrambled[lane] < count);
        ++place;
      };
      const bool roomForAll = place + 3 <= mask && filled + 3 < rows.size();
      offer(0);
      if (!roomForAll) continue;
      offer(1);
      offer(2);
      offer(3);
    }
    counter += place - first;
  }
}

}  // namespace downhill

#include "downhill/objective/line_reduction.hpp"

namespace downhill {
namespace {

/// The means that make up the Gram matrix of [1, z, y].
struct LineMoments {
  double z = 0;
  double y = 0;
  double zz = 0;
  double zy = 0;
  double yy = 0;
};

void addLineMoments(const Rows& rows, Standardizer standardize, double yOffset, Index first, Index end,
                    LineMoments& moments) {
  const double* xs = rows.column(0);
  const double* ys = rows.y();
  std::array<Pair, 5> sums{};
  const auto add = [&](Pair z, Pair y) {
    sums = {sums[0] + z, sums[1] + y, sums[2] + z * z, sums[3] + z * y, sums[4] + y * y};
  };
  Index i = first;
  for (; i + 2 <= end; i += 2) add(standardize(loadPair(xs + i)), loadPair(ys + i) - yOffset);
  if (i < end) add(Pair{standardize(xs[i]), 0}, Pair{ys[i] - yOffset, 0});
  const auto mean = [&](int k) { return total(sums[k]) / rows.size(); };
  moments = {moments.z + mean(0), moments.y + mean(1), moments.zz + mean(2), moments.zy + mean(3),
             moments.yy + mean(4)};
}

}  // namespace

Job<std::optional<Matrix>> reduceLine(const Basis& line, const Rows& rows, double yOffset) {
  // Sums of sums gather less rounding than one long sum.
  constexpr Index kChunk = 512;
  LineMoments moments;
  for (Index first = 0; first < rows.count; first += kChunk) {
    addLineMoments(rows, line.standardizer(0), yOffset, first, std::min(first + kChunk, rows.count),
                   moments);
    co_await Spend(kChunk);
  }

  // Cholesky's factor.
  const double spread = std::sqrt(moments.zz - square(moments.z));
  const double slope = (moments.zy - moments.z * moments.y) / spread;
  const double unexplained = moments.yy - square(moments.y) - square(slope);
  if (!(square(spread) > moments.zz / 2 && unexplained > 1e-3 * moments.yy)) co_return std::nullopt;
  co_return Matrix{{1, moments.z, moments.y}, {0, spread, slope}, {0, 0, std::sqrt(unexplained)}};
}

}  // namespace downhill

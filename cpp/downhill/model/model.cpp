#include "downhill/model/model.hpp"

namespace downhill {

Job<> forEachBlock(const Model& model, const Rows& rows, const Vector& scaled, double visits,
                   std::function<void(Block&, Index)> visit) {
  constexpr double kVisitsToLinearize = 4;
  Block block(model.count(), rows);
  for (Index first = 0; first < rows.count; first += Block::kRows) {
    model.linearize(rows, first, scaled, block);
    const double work = block.work(kVisitsToLinearize + visits);
    visit(block, first);
    co_await Spend(work);
  }
  co_return {};
}

}  // namespace downhill

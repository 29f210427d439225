#include "downhill/optimizer/optimizer.hpp"

namespace downhill {
namespace {

template <class Variant>
struct MethodList;

template <class... Methods>
struct MethodList<std::variant<Methods...>> {
  static constexpr std::array kTraits{Methods::kTraits...};
  static constexpr std::array kMakers{
      +[](const Constants& constants) -> AnyMethod { return Methods(constants); }...};
};

template <class M>
Memory<double> memoryOf(const Matrix& memory, Index parameter) {
  Memory<double> values{};
  for (Index k = 0; k < M::kTraits.memorySize(); ++k) values[k] = memory(parameter, k);
  return values;
}

}  // namespace

std::span<const Traits> allMethods() { return MethodList<AnyMethod>::kTraits; }

MethodId methodNamed(std::string_view name) {
  const auto found =
      std::ranges::find_if(allMethods(), [=](const Traits& each) { return each.name == name; });
  return static_cast<MethodId>(found - allMethods().begin());
}

Constants resolveConstants(MethodId method, const Constants& given) {
  Constants constants = traitsOf(method).defaults;
  for (const auto constant : kConstants) {
    if (constants.*constant && given.*constant) constants.*constant = given.*constant;
    // A run reports every constant. One that it does not use is shown at its best-known value.
    for (const Traits& usual : {Momentum::kTraits, Adam::kTraits}) {
      if (!(constants.*constant)) constants.*constant = usual.defaults.*constant;
    }
  }
  return constants;
}

Optimizer::Optimizer(MethodId method, const Constants& constants, Index parameters)
    : method_(MethodList<AnyMethod>::kMakers[static_cast<std::size_t>(method)](constants)),
      memory_(Matrix::Zero(parameters, traitsOf(method).memorySize())) {}

std::optional<Inertia> Optimizer::inertia() const {
  return std::visit([](const auto& method) { return method.inertia(); }, method_);
}

std::vector<Remembered> Optimizer::shownMemory() const {
  std::vector<Remembered> shown;
  for (Index k = 0; k < memory_.cols(); ++k) {
    shown.push_back({traits().memory[k], Vector(memory_.rows())});
    for (Index j = 0; j < memory_.rows(); ++j) {
      const auto show = [&]<class M>(const M& method) { return method.shown(memoryOf<M>(memory_, j)); };
      shown.back().values[j] = keepFinite(std::visit(show, method_)[k]);
    }
  }
  return shown;
}

Job<> Optimizer::findMove(const Evaluator& here, Update& update) {
  const auto find = [&]<class M>(M& method) {
    method.beginStep();
    if constexpr (Elementwise<M>) {
      update.move.resize(memory_.rows());
      for (Index j = 0; j < memory_.rows(); ++j) {
        Memory<double> values = memoryOf<M>(memory_, j);
        update.move[j] = method.direction(update.gradient[j], values) * update.rate;
        for (Index k = 0; k < M::kTraits.memorySize(); ++k) memory_(j, k) = values[k];
      }
      return Job<>::done(30 + 8 * static_cast<double>(memory_.rows()));
    } else {
      return method.findMove(here, update);
    }
  };
  return std::visit(find, method_);
}

}  // namespace downhill

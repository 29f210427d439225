#pragma once

/// Teaches embind to pass the solver's lists, optionals and enums as plain JavaScript values.

#include <emscripten/bind.h>

#include <array>
#include <string>

#include "downhill/insight/landscape.hpp"
#include "downhill/insight/worked_step.hpp"

namespace downhill::js {

using emscripten::val;

/// Specialised for each type: `type` is its TypeScript type, and `to` and `from` convert it.
template <class T>
struct Plain;

/// The words of an enum, in the order of its values.
template <class Enum>
inline constexpr std::array<const char*, 0> kWords{};

template <>
inline constexpr std::array kWords<LossKind>{"squared", "absolute", "huber"};
template <>
inline constexpr std::array kWords<Space>{"raw", "scaled"};
template <>
inline constexpr std::array kWords<Scaling>{"standardize", "none"};
template <>
inline constexpr std::array kWords<Method>{"plain",   "line-search", "momentum", "nesterov",
                                           "adagrad", "rmsprop",     "adam"};
template <>
inline constexpr std::array kWords<Sampling>{"shuffle", "replace"};
template <>
inline constexpr std::array kWords<ScheduleKind>{"auto", "constant", "inverse-time", "exponential", "cosine"};
template <>
inline constexpr std::array kWords<StopRule>{"optimum", "step", "gradient", "never"};
template <>
inline constexpr std::array kWords<Verdict>{"running",  "converged", "stopped-early",
                                            "hovering", "diverged",  "out-of-steps"};
template <>
inline constexpr std::array kWords<Fault::Kind>{"no-rows", "infinite", "x",     "y",
                                                "ridge",   "delta",    "start", "scaling"};

template <class Enum>
  requires(!kWords<Enum>.empty())
struct Plain<Enum> {
  static std::string type() {
    std::string words;
    for (const char* word : kWords<Enum>) words.append(words.empty() ? "'" : " | '").append(word).append("'");
    return words;
  }
  static const auto& words() {
    // NOLINTNEXTLINE(bugprone-dynamic-static-initializers): there is only one thread.
    static const std::vector<val> values(kWords<Enum>.begin(), kWords<Enum>.end());
    return values;
  }
  static val to(Enum value) { return words()[static_cast<std::size_t>(value)]; }
  static Enum from(const val& word) {
    const auto found =
        std::ranges::find_if(words(), [&](const val& each) { return each.strictlyEquals(word); });
    return static_cast<Enum>(found - words().begin());
  }
};

/// A view of the module's memory. It dies when that memory grows.
template <class T>
val viewOf(const T* data, std::size_t size) {
  return val(emscripten::typed_memory_view(size, data));
}

template <>
struct Plain<Vector> {
  static std::string type() { return "number[]"; }
  static val to(const Vector& vector) { return val::array(vector.begin(), vector.end()); }
  static Vector from(const val& array) {
    Vector vector(array["length"].as<int>());
    viewOf(vector.data(), vector.size()).call<void>("set", array);
    return vector;
  }
};

template <>
struct Plain<Series> {
  static std::string type() { return "Float64Array"; }
  static val to(const Series& series) { return viewOf(series.data(), series.size()).call<val>("slice"); }
};

/// The TypeScript name of a type inside a list or an optional.
template <class T>
inline constexpr const char* kName = "number";
template <>
inline constexpr const char* kName<Vector> = "number[]";
template <>
inline constexpr const char* kName<Series> = "Float64Array";
template <>
inline constexpr const char* kName<Contour> = "Contour";
template <>
inline constexpr const char* kName<WorkedRow> = "WorkedRow";

template <class T>
struct Plain<std::vector<T>> {
  static std::string type() { return std::string(kName<T>) + "[]"; }
  static val to(const std::vector<T>& items) {
    val array = val::array();
    for (const T& item : items) array.call<void>("push", val(item));
    return array;
  }
};

template <class T>
struct Plain<std::optional<T>> {
  static std::string type() { return std::string(kName<T>) + " | null"; }
  static val to(const std::optional<T>& value) { return value ? val(*value) : val::null(); }
  static std::optional<T> from(const val& value) {
    return value.isNull() ? std::nullopt : std::optional(value.as<T>());
  }
};

template <class T>
struct Wire {
  using Val = emscripten::internal::BindingType<val>;
  using WireType = Val::WireType;

  template <class Policy>
  static WireType toWireType(const T& value, Policy /*policy*/) {
    return Val::toWireType(Plain<T>::to(value), emscripten::internal::rvp::default_tag{});
  }

  /// Embind wants a setter for every field, even of a type that only ever goes out.
  static T fromWireType(WireType wire) {
    if constexpr (requires { &Plain<T>::from; }) return Plain<T>::from(Val::fromWireType(wire));
    return {};
  }
};

#define DOWNHILL_PLAIN_TYPES(X)       \
  X(downhill::LossKind)               \
  X(downhill::Space)                  \
  X(downhill::Scaling)                \
  X(downhill::Method)                 \
  X(downhill::Sampling)               \
  X(downhill::ScheduleKind)           \
  X(downhill::StopRule)               \
  X(downhill::Verdict)                \
  X(downhill::Fault::Kind)            \
  X(downhill::Vector)                 \
  X(downhill::Series)                 \
  X(std::vector<int>)                 \
  X(std::vector<downhill::Series>)    \
  X(std::vector<downhill::Contour>)   \
  X(std::vector<downhill::WorkedRow>) \
  X(std::optional<double>)            \
  X(std::optional<downhill::Vector>)  \
  X(std::optional<downhill::Series>)

inline void registerPlainTypes() {
#define DOWNHILL_REGISTER(T) emscripten::register_type<T>(Plain<T>::type().c_str());
  DOWNHILL_PLAIN_TYPES(DOWNHILL_REGISTER)
}

}  // namespace downhill::js

#define DOWNHILL_WIRE(T) \
  template <>            \
  struct emscripten::internal::BindingType<T> : downhill::js::Wire<T> {};
DOWNHILL_PLAIN_TYPES(DOWNHILL_WIRE)

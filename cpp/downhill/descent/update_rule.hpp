#pragma once

#include "downhill/descent/options.hpp"

namespace downhill {

/// What the methods remember between steps, and how each uses it. They are those of torch.optim.
template <class Array>
struct UpdateRule {
  Array mean;
  Array squares;
  /// β₁ᵗ and β₂ᵗ, for Adam's bias correction.
  double beta1Power = 1;
  double beta2Power = 1;

  /// Takes in a gradient, and replaces it with the direction d of the step θ ← θ − rate·d.
  [[gnu::always_inline]] void steer(const Settings& settings, Array& g) {
    switch (settings.method) {
      case Method::kPlain:
      case Method::kLineSearch:
        break;
      case Method::kMomentum:
        mean = settings.momentum * mean + g;
        g = mean;
        break;
      case Method::kNesterov:
        mean = settings.momentum * mean + g;
        g += settings.momentum * mean;
        break;
      case Method::kAdaGrad:
        squares += g.square();
        g /= squares.sqrt() + settings.epsilon;
        break;
      case Method::kRmsProp:
        squares = settings.beta2 * squares + (1 - settings.beta2) * g.square();
        g /= squares.sqrt() + settings.epsilon;
        break;
      case Method::kAdam:
        mean = settings.beta1 * mean + (1 - settings.beta1) * g;
        squares = settings.beta2 * squares + (1 - settings.beta2) * g.square();
        beta1Power = fade(beta1Power, settings.beta1);
        beta2Power = fade(beta2Power, settings.beta2);
        g = mean / (1 - beta1Power) / ((squares / (1 - beta2Power)).sqrt() + settings.epsilon);
        break;
    }
  }

  template <class Other>
  [[gnu::always_inline]] void copyFrom(const UpdateRule<Other>& other) {
    mean = other.mean;
    squares = other.squares;
    beta1Power = other.beta1Power;
    beta2Power = other.beta2Power;
  }

 private:
  /// Left alone, the power would settle among the subnormal numbers, which are slow on some processors.
  static double fade(double power, double beta) { return power < 1e-20 ? 0 : power * beta; }
};

}  // namespace downhill

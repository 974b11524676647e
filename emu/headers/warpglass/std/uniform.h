// Whole numbers drawn evenly from a generator, in the steps that libstdc++ 12 takes, so that the values are the same.
#pragma once
#include <warpglass/int128.h>

namespace std {

// From 0 to `most`, both included.
template <class Generator> unsigned long __draw_up_to(Generator &generator, unsigned long most) {
  constexpr unsigned long least = Generator::min(), span = Generator::max() - least;
  unsigned long count = most + 1, value;
  if (most == span) return generator() - least;
  if (most > span) {
    for (;;) {
      unsigned long high = (span + 1) * std::__draw_up_to(generator, most / (span == ~0UL ? 1 : span + 1));
      value = high + (generator() - least);
      if (value <= most && value >= high) return value;
    }
  }
  // Lemire's method: multiply, and draw again if the product's low half falls in the few values that are left over.
  if constexpr (span == 0xffffffff) {
    do value = (generator() - least) * count;
    while ((unsigned)value < count && (unsigned)value < (unsigned)-count % count);
    return value >> 32;
  } else if constexpr (span == ~0UL) {
    do value = generator();
    while (value * count < count && value * count < -count % count);
    return __wide::high_product(value, count);
  } else {
    do value = generator() - least;
    while (value >= span / count * count);
    return value / (span / count);
  }
}

} // namespace std

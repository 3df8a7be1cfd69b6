// Sliding windows along one axis, as convolution and pooling use them.
#pragma once

#include <opsig/type/compare.hpp>

namespace opsig::inline v2 {

// A window that slides along one axis, as in a convolution or a pooling.
struct window {
  // The number of elements that it reads.
  dim size = 1;
  // The step from one position to the next.
  dim stride = 1;
  // The step between the elements that it reads.
  dim dilation = 1;
  // These pad the two ends of the axis.
  dim pad_begin = 0;
  dim pad_end = 0;
  // Also counts a last window that hangs over the padded end, unless it would start in the end's padding.
  bool round_up = false;

  // The distance from the first element that it reads to the last, inclusive.
  [[nodiscard]] constexpr dim span() const { return (size - 1) * dilation + 1; }

  // How many positions it takes along an axis of `extent` elements. Negative where the axis is far too short.
  [[nodiscard]] constexpr dim count(const dim& extent) const {
    const dim room = extent + pad_begin + pad_end - span();
    if (!round_up) return room / stride + 1;
    const dim positions = ceil_div(room, stride) + 1;
    if (compare(span(), relation::greater_equal, pad_end + stride) == truth::yes) return positions;
    return (min)(positions, ceil_div(extent + pad_begin, stride));
  }

  // The extent that `positions` windows cover, less the padding: the result of a transposed convolution.
  [[nodiscard]] constexpr dim extent(const dim& positions) const {
    return (positions - 1) * stride + span() - pad_begin - pad_end;
  }
};

}  // namespace opsig::inline v2

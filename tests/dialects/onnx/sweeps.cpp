// Closed forms against counting, over every small case. Each is also tried with its sizes as symbols.
#include <algorithm>
#include <string>

#include "calls.hpp"
#include "support/test.hpp"

namespace {

template <class... Parts>
void check_length(int length, const char* leading, const Parts&... call) {
  const std::string text(opsig::to_text(call...).view());
  const std::string result = "f32[" + (leading + std::to_string(length)) + "]";
  check_results({{text.c_str(), result.c_str()}});
}

int count_sliced(int extent, int start, int end, int step) {
  if (extent == 0) return 0;
  const int last = step > 0 ? extent : extent - 1;
  start = std::clamp(start < 0 ? start + extent : start, 0, last);
  end = std::clamp(end < 0 ? end + extent : end, step > 0 ? 0 : -1, last);
  int count = 0;
  for (int at = start; step > 0 ? at < end : at > end; at += step) ++count;
  return count;
}

// With `round_up`, a window is added while the one before it has not reached the padded end.
int count_windows(int extent, int size, int stride, int pad, bool round_up) {
  int count = 0;
  for (int at = -pad; at < extent && at + size - (round_up ? stride - 1 : 0) <= extent + pad; at += stride) ++count;
  return count;
}

}  // namespace

TEST_CASE("Slice takes as many elements as a loop does") {
  for (const int extent : {0, 1, 4})
    for (const int start : {-6, -2, -1, 0, 2, 6})
      for (const int end : {-6, -2, 0, 1, 4})
        for (const int step : {-2, -1, 1, 3})
          check_length(count_sliced(extent, start, end, step), "", "Slice-13 f32[", extent, "]; i64[1]{", start,
                       "}; i64[1]{", end, "}; none; i64[1]{", step, "}");
}

TEST_CASE("a pool has as many windows as a loop finds") {
  for (const int extent : {3, 4, 5, 6})
    for (const int size : {1, 2, 3})
      for (const int stride : {1, 2, 3})
        for (int pad = 0; pad < size; ++pad)
          for (const int ceil_mode : {0, 1})
            check_length(count_windows(extent, size, stride, pad, ceil_mode != 0), "1, 1, ",
                         "AveragePool-22 f32[1, 1, ", extent, "]; kernel_shape = [", size, "]; strides = [", stride,
                         "]; pads = [", pad, ", ", pad, "]; ceil_mode = ", ceil_mode);
}

// Structs as a compiler has them already, and ops that take their attributes from them.
#pragma once

#include <array>
#include <boost/hana/adapt_struct.hpp>
#include <opsig/opsig.hpp>
#include <opsig/reflect.hpp>

namespace adapted {
enum class pooling { max, mean };
OPSIG_ENUM(pooling, max, mean);
enum class masking : unsigned { none = 0, causal = 1, windowed = 4 };
OPSIG_FLAGS(masking, none, causal, windowed);

struct axis {
  constexpr explicit axis(int position) : index(position) {}
  int index;
  friend constexpr bool operator==(const axis&, const axis&) = default;
};

struct window {
  int size = 2;
  std::uint8_t stride = 1;
  friend constexpr bool operator==(const window&, const window&) = default;
};

struct options {
  pooling mode = pooling::mean;
  masking mask = masking::none;
  axis along{-1};
  std::optional<float> limit;
  std::optional<pooling> fallback;
  int pads[2] = {0, 1};
  std::array<pooling, 2> steps{};
  std::vector<axis> others;
  char label[4] = "ab";
  friend constexpr bool operator==(const options&, const options&) = default;
};

struct sliding {
  int s0 = 1;
  float scale = 1;
  bool exact = false;
  friend constexpr bool operator==(const sliding&, const sliding&) = default;
};

struct labelled {
  std::string_view mode = "min";
};
}  // namespace adapted

template <>
struct opsig::attr_adapter<adapted::axis> {
  using stored = int;
  static constexpr int to(adapted::axis value) { return value.index; }
  static constexpr adapted::axis from(int index) { return adapted::axis(index); }
};

BOOST_HANA_ADAPT_STRUCT(adapted::window, size, stride);
BOOST_HANA_ADAPT_STRUCT(adapted::options, mode, mask, along, limit, fallback, pads, steps, others, label);
BOOST_HANA_ADAPT_STRUCT(adapted::sliding, s0, scale, exact);
BOOST_HANA_ADAPT_STRUCT(adapted::labelled, mode);

// One timed run of a rewriter over a fresh network of layers: matmul, add, relu, norm, and an add that skips them.
#pragma once

#include <cstddef>

namespace rewrite_benchmark {

inline constexpr std::size_t nodes_in_a_layer = 5;
inline constexpr std::size_t nodes_left_of_a_layer = 3;

struct trial {
  double nanoseconds;  // of the rewriting alone
  std::size_t nodes_left;
};

// A lean driver does no more than opsig's: it goes from the top down, and leaves regions as they are.
enum class greedy_driver : bool { with_defaults, lean };

trial with_drr(std::size_t layers, greedy_driver driver);
trial with_pdll(std::size_t layers, greedy_driver driver);

}  // namespace rewrite_benchmark

// The passes of a small compiler, one to a source file. None of those files declares an op or a rewrite.
#pragma once

#include <opsig/registry_view.hpp>
#include <string>

namespace opsig::inline v2 {
class rewriter_view;
}

namespace tiny {

class graph;

// Each gives what it found, as text.
std::string format_program(std::string_view source, opsig::registry_view ops);
std::string plan_tiles(const opsig::type& weights, const opsig::op_view& matmul);
std::string check_graph(graph& program, std::string_view promise);
std::string simplify_graph(graph& program, const opsig::rewriter_view& rules);

}  // namespace tiny

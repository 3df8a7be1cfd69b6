// The bodies that repeat something: for each axis of a grid, and for each item of a sequence.
#pragma once

#include <opsig/dialects/onnx/rewrites/bodies.hpp>

namespace opsig::onnx::detail::other_bodies {

// From -1 to 1: at the centres of the outermost cells if the corners are aligned, and otherwise at their outer edges.
inline value_id coordinates(replacement& right, value_id count, const dtype& element) {
  const nodes op(right);
  const value_id cells = op.cast(count, element);
  const value_id one = op.number(1, cells);
  const value_id doubled = op("Mul", {op.cast(op.positions(count), element), op.number(2, cells)});
  if (right.attr("align_corners").as<int64_t>() == 0)
    return op("Sub", {op("Div", {op("Add", {doubled, one}), cells}), one});
  return op("Sub", {op("Div", {doubled, op("Max", {op("Sub", {cells, one}), one})}), one});
}

// Each column of theta times one coordinate, with the last axis first; its last column is the shift.
inline void make_grid(replacement& right) {
  const nodes op(right);
  const value_id theta = right.input("theta");
  const dim stated = right.type_of(theta).dim(1);
  if (!stated.is_constant()) return right.refuse("the number of spatial axes is not known");
  const auto axes = static_cast<size_t>(stated.value());
  const auto column = [&](size_t index) {
    return op.unsqueeze(op("Gather", {theta, op.integer(static_cast<int64_t>(index))}, {{"axis", 2}}),
                        counting(1, axes + 1));
  };
  value_id grid = column(axes);
  for (size_t back = 0; back != axes; ++back) {
    const value_id count = op("Gather", {right.input("size"), op.integer(static_cast<int64_t>(axes + 1 - back))});
    const value_id along_axis = op.unsqueeze(coordinates(right, count, op.element(theta)), counting(1, back + 2));
    grid = op("Add", {grid, op("Mul", {column(back), along_axis})});
  }
  right.give(grid);
}

// A loop that carries each sequence of results, and appends to it.
inline void map_by_loop(replacement& right) {
  const nodes op(right);
  const replacement::values sources = right.operands();
  std::vector<value_id> operands{op("SequenceLength", {sources[0]}), right.add_constant(boolean, true)};
  std::vector<type> arguments{type::tensor(i64, {}), type::tensor(boolean, {})};
  for (const value_id result : right.results()) {
    const dtype element = right.type_of(result).param(0).element();
    if (!element) return right.refuse("the element type of a result is not known");
    operands.push_back(op("SequenceEmpty", {}, {{"dtype", element}}));
    arguments.push_back(type::seq(type::unranked(element)));
  }

  const replacement::values step = right.begin_region(arguments);
  std::vector<value_id> items;
  for (const value_id source : sources)
    items.push_back(right.type_of(source).kind() == type_kind::seq ? op("SequenceAt", {source, step[0]}) : source);
  std::vector<value_id> yields{step[1]};
  for (const value_id mapped : right.copy_region(0, items))
    yields.push_back(op("SequenceInsert", {step[yields.size() + 1], mapped}));
  right.end_region(yields);
  right.give(right.add_call("onnx.Loop", operands, {}, right.results().size()));
}

OPSIG_DETAIL_ONNX_BODY(affine_grid, AffineGrid, 20, 20)
    .to(make_grid)
    .allow_vaguer_types()
    .example("theta: f32[N, 2, 3], size: i64[4]{N, 1, H, W}");
OPSIG_DETAIL_ONNX_BODY(sequence_map, SequenceMap, 17, 17).to(map_by_loop).allow_vaguer_types();

OPSIG_COLLECT_REWRITES(rules);

}  // namespace opsig::onnx::detail::other_bodies

// The opcodes of pattern code, and the one table that says what each carries and how it is written.
//
// A pattern is parsed once, at declaration, into a tree that is stored in prefix order: a node is its opcode, its
// operand, and then its parts. pattern_node.hpp reads nodes and code_writer.hpp writes them.
#pragma once

#include <opsig/type/compare.hpp>

namespace opsig::inline v2 {

// What a pattern is. Later releases add kinds.
enum class pattern_kind : std::uint8_t {
  absent,
  unknown,       // ?
  any,           // any type
  dtypes,        // a set of element types
  tensor,        // the element type, then the items of the shape
  seq,           // the item
  opt,           // the item
  map,           // the key and the value
  custom,        // the parameters
  alternatives,  // the choices
  choice,        // if(condition, one type, another)
  pack,          // a parameter that stands for one for each item of a list
  integers,      // a parameter such as [N, 1]; its part is a tensor of that shape
  row,           // of rows(...): the variables, or a set for each
  string,
  number,
  floating,
  run,        // * or ...
  anchor,     // the dimension that lies at the named attribute's axis
  operation,  // the operands
  // Uses of a name:
  variable,
  type_var,
  attribute,
  input,
  output,
};

namespace detail {

// Nothing depends on this order, but that the table below follows it.
enum class code : uint8_t {
  one_dtype,
  small_set,
  large_set,
  user_set,
  any_dtype,
  unknown_dtype,
  element_var,
  each_element,
  some_element,
  dtype_attr,
  dtype_attr_or,

  any_shape,     // T
  fixed_rank,    // T[M, N]
  one_run,       // T[..., N]
  anchored,      // T[*A, K@axis, *B]
  several_runs,  // T[*A, *B], where other inputs give the lengths
  into,          // T[into M, N]

  any_type,
  unknown,
  whole_var,
  each_whole,
  some_whole,
  like_whole,
  type_attr,
  seq,
  opt,
  map,
  custom,
  alternatives,
  choose_type,
  pack,
  integer_list,
  param_var,

  string_literal,
  float_literal,
  value_attr,
  row,

  run_var,
  attr_run,
  any_run,
  broadcast,
  anchor,

  unknown_dim,
  small_int,
  large_int,
  dim_var,
  each_dim,
  int_attr,
  each_attr,
  attr_item,
  sum_var,
  sum_attr,
  prod_var,
  prod_attr,
  len_var,
  len_attr,
  len_types,
  len_input,
  len_output,
  bits_of_var,
  block_of_var,
  attr_has,
  input_has,

  negate,
  choose,
  bit_and,
  rows,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  minimum,
  maximum,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  both,
  either,

  end,  // no opcode: it counts them
};

// Opcodes of one class are treated alike. An element or an expression where a type belongs is a type's parameter.
enum class code_class : uint8_t {
  // Elements.
  set,
  named_element,
  // Types.
  tensor,
  other_type,
  // Operands of comparisons, and parameters, that are no integers.
  value,
  // Items of a shape that are no expression.
  run,
  anchor,
  // Expressions.
  literal,
  named_value,
  computation,  // the evaluator has a case for each
  arithmetic,   // an operation of dims, which `computes` names
  comparison,
  logic,
};

// What lies between an opcode and its parts.
enum class operand : uint8_t {
  none,
  index,           // one byte: of the variable or field that the pattern's kind names, or of a built-in element type
  small_number,    // one byte
  large_number,    // eight bytes: an integer, or the bits of a float
  small_mask,      // two bytes, a bit for each built-in element type
  large_mask,      // eight bytes
  count,           // one byte: how many further parts follow
  text,            // a size and the characters
  count_and_text,  // both of those
  mask_and_names,  // a large mask, a count, and that many texts, each of which its sizes may end
};

// How tightly an operator binds, from loose to tight. A function binds as an operand does.
enum class strength : uint8_t { either, both, comparison, bits, sum, product, operand };

constexpr strength tighter(strength level) { return static_cast<strength>(static_cast<int>(level) + 1); }

struct code_form {
  code op;
  code_class group;
  pattern_kind kind;
  operand carries = operand::none;
  char keyword[7] = "";  // characters and no pointer, so that the table needs no relocation
  uint8_t parts = 0;     // beside those that a count adds
  strength binds = strength::operand;
  arithmetic computes{};
  relation compares{};
};

// One row for each opcode.
namespace code_table {
using group = code_class;
using kind = pattern_kind;

inline constexpr operand index = operand::index;
inline constexpr operand none = operand::none;

OPSIG_DETAIL_HIDDEN inline constexpr code_form rows[] = {
    {code::one_dtype, group::set, kind::dtypes, index},
    {code::small_set, group::set, kind::dtypes, operand::small_mask},
    {code::large_set, group::set, kind::dtypes, operand::large_mask},
    {code::user_set, group::set, kind::dtypes, operand::mask_and_names},
    {code::any_dtype, group::set, kind::dtypes},
    {code::unknown_dtype, group::set, kind::unknown},
    {code::element_var, group::named_element, kind::type_var, index},
    {code::each_element, group::named_element, kind::type_var, index, "each"},
    {code::some_element, group::named_element, kind::type_var, index, "some"},
    {code::dtype_attr, group::named_element, kind::attribute, index},
    {code::dtype_attr_or, group::named_element, kind::attribute, index, "??", 1},

    {code::any_shape, group::tensor, kind::tensor, none, "", 1},
    {code::fixed_rank, group::tensor, kind::tensor, operand::count, "", 1},
    {code::one_run, group::tensor, kind::tensor, operand::count, "", 1},
    {code::anchored, group::tensor, kind::tensor, operand::count, "", 1},
    {code::several_runs, group::tensor, kind::tensor, operand::count, "", 1},
    {code::into, group::tensor, kind::tensor, operand::count, "into", 1},

    {code::any_type, group::other_type, kind::any},
    {code::unknown, group::other_type, kind::unknown},
    {code::whole_var, group::other_type, kind::type_var, index},
    {code::each_whole, group::other_type, kind::type_var, index, "each"},
    {code::some_whole, group::other_type, kind::type_var, index, "some"},
    {code::like_whole, group::other_type, kind::type_var, index, "like"},
    {code::type_attr, group::other_type, kind::attribute, index},
    {code::seq, group::other_type, kind::seq, none, "seq", 1},
    {code::opt, group::other_type, kind::opt, none, "opt", 1},
    {code::map, group::other_type, kind::map, none, "map", 2},
    {code::custom, group::other_type, kind::custom, operand::count_and_text},
    {code::alternatives, group::other_type, kind::alternatives, operand::count},
    {code::choose_type, group::other_type, kind::choice, none, "if", 3},
    {code::pack, group::other_type, kind::pack, none, "", 1},
    {code::integer_list, group::other_type, kind::integers, none, "", 1},
    {code::param_var, group::other_type, kind::variable, index},

    {code::string_literal, group::value, kind::string, operand::text},
    {code::float_literal, group::value, kind::floating, operand::large_number},
    {code::value_attr, group::value, kind::attribute, index},
    {code::row, group::value, kind::row, operand::count},

    {code::run_var, group::run, kind::variable, index, "*"},
    {code::attr_run, group::run, kind::attribute, index, "*"},
    {code::any_run, group::run, kind::run, none, "*"},
    {code::broadcast, group::run, kind::run, none, "..."},
    {code::anchor, group::anchor, kind::anchor, index, "@", 1},

    {code::unknown_dim, group::literal, kind::unknown},
    {code::small_int, group::literal, kind::number, operand::small_number},
    {code::large_int, group::literal, kind::number, operand::large_number},
    {code::dim_var, group::named_value, kind::variable, index},
    {code::each_dim, group::named_value, kind::variable, index, "each"},
    {code::int_attr, group::named_value, kind::attribute, index},
    {code::each_attr, group::named_value, kind::attribute, index, "each"},
    {code::attr_item, group::named_value, kind::attribute, index, "[]", 1},
    {code::sum_var, group::named_value, kind::variable, index, "sum"},
    {code::sum_attr, group::named_value, kind::attribute, index, "sum"},
    {code::prod_var, group::named_value, kind::variable, index, "prod"},
    {code::prod_attr, group::named_value, kind::attribute, index, "prod"},
    {code::len_var, group::named_value, kind::variable, index, "len"},
    {code::len_attr, group::named_value, kind::attribute, index, "len"},
    {code::len_types, group::named_value, kind::type_var, index, "len"},
    {code::len_input, group::named_value, kind::input, index, "len"},
    {code::len_output, group::named_value, kind::output, index, "len"},
    {code::bits_of_var, group::named_value, kind::type_var, index, "bits"},
    {code::block_of_var, group::named_value, kind::type_var, index, "block"},
    {code::attr_has, group::named_value, kind::attribute, index, "has", 1},
    {code::input_has, group::named_value, kind::input, index, "has", 1},

    {code::negate, group::computation, kind::operation, none, "-", 1},
    {code::choose, group::computation, kind::operation, none, "if", 3},
    {code::bit_and, group::computation, kind::operation, none, "&", 2, strength::bits},
    {code::rows, group::computation, kind::operation, operand::count, "rows"},
    {code::add, group::arithmetic, kind::operation, none, "+", 2, strength::sum, arithmetic::add},
    {code::subtract, group::arithmetic, kind::operation, none, "-", 2, strength::sum, arithmetic::subtract},
    {code::multiply, group::arithmetic, kind::operation, none, "*", 2, strength::product, arithmetic::multiply},
    {code::divide, group::arithmetic, kind::operation, none, "/", 2, strength::product, arithmetic::divide},
    {code::remainder, group::arithmetic, kind::operation, none, "%", 2, strength::product, arithmetic::remainder},
    {code::minimum, group::arithmetic, kind::operation, none, "min", 2, strength::operand, arithmetic::minimum},
    {code::maximum, group::arithmetic, kind::operation, none, "max", 2, strength::operand, arithmetic::maximum},
    {code::equal, group::comparison, kind::operation, none, "==", 2, strength::comparison, {}, relation::equal},
    {code::not_equal, group::comparison, kind::operation, none, "!=", 2, strength::comparison, {}, relation::not_equal},
    {code::less, group::comparison, kind::operation, none, "<", 2, strength::comparison, {}, relation::less},
    {code::less_equal,
     group::comparison,
     kind::operation,
     none,
     "<=",
     2,
     strength::comparison,
     {},
     relation::less_equal},
    {code::greater, group::comparison, kind::operation, none, ">", 2, strength::comparison, {}, relation::greater},
    {code::greater_equal,
     group::comparison,
     kind::operation,
     none,
     ">=",
     2,
     strength::comparison,
     {},
     relation::greater_equal},
    {code::both, group::logic, kind::operation, none, "&&", 2, strength::both},
    {code::either, group::logic, kind::operation, none, "||", 2, strength::either},
};

inline constexpr size_t size = sizeof rows / sizeof rows[0];

constexpr bool follows_the_opcodes() {
  for (size_t i = 0; i != size; ++i)
    if (static_cast<size_t>(rows[i].op) != i) return false;
  return size == static_cast<size_t>(code::end);
}
static_assert(follows_the_opcodes(), "code_table::rows needs one row for each opcode, in the order of the enum");
}  // namespace code_table

constexpr const code_form& form_of_code(code op) { return code_table::rows[static_cast<size_t>(op)]; }

}  // namespace detail
}  // namespace opsig::inline v2

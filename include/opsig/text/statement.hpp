// The handles and statements of opsig::program.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/registry/op_view.hpp>

namespace opsig::inline v2 {

// The handle of a value in a program. Values count from 0 in order of definition. One that is default-constructed
// stands for a skipped operand.
struct value_id {
  // Its position in the order of definition.
  std::uint32_t index = UINT32_MAX;

  // False for a skipped operand.
  constexpr explicit operator bool() const { return index != UINT32_MAX; }
  // Whether both are the same value.
  friend constexpr bool operator==(value_id, value_id) = default;
};

// A region or the body of a function. One that is default-constructed is the file.
struct block_id {
  // Its position among the blocks of its program.
  std::uint32_t index = 0;

  // Whether both are the same block.
  friend constexpr bool operator==(block_id, block_id) = default;
};

// Values that were defined one after another.
class value_range : public detail::indexed<value_range> {
 public:
  // The type of an item.
  using value_type = value_id;

  // No values, or `size` of them from the index `first` on.
  constexpr value_range() = default;
  constexpr value_range(std::uint32_t first, std::uint32_t size) : first_(first), size_(size) {}
  // These read it as a list.
  [[nodiscard]] constexpr size_t size() const { return size_; }
  constexpr value_id operator[](size_t i) const {
    if (i >= size_) detail::misuse("this range has no value with that index");
    return {first_ + static_cast<std::uint32_t>(i)};
  }

 private:
  std::uint32_t first_ = 0;
  std::uint32_t size_ = 0;
};

// What a statement of a program is.
enum class statement_kind : std::uint8_t {
  call,
  constant,  // its value is attrs[0]
  returns,
  function,  // its body is regions[0]
  external,
  host,  // not printed
  use,
  comment,
  trailing_comment,  // on the line of the code before it
  blank_line,
};

namespace detail {

// Comments and blank lines, which mean nothing.
constexpr bool is_layout(statement_kind kind) {
  return kind == statement_kind::comment || kind == statement_kind::trailing_comment ||
         kind == statement_kind::blank_line;
}

constexpr bool takes_operands(statement_kind kind) {
  return kind == statement_kind::call || kind == statement_kind::constant || kind == statement_kind::returns;
}

}  // namespace detail

// A view of one statement, valid until the program changes. What its kind does not have is empty.
struct statement {
  // What it is, which says which other members it has.
  statement_kind kind{};
  // The op of a call, the namespace of a `use`, or the text of a comment.
  std::string_view name{};
  // The version of a call's op or of a `use`, or 0.
  int version = 0;
  // Has no name unless the registry knows the op.
  op_view op{};
  // What a call calls, if not an op.
  value_id callee{};
  // These are what it takes. A constant's content is its only attribute.
  array_view<value_id> operands{};
  array_view<named_attr> attrs{};
  // The values that it defines.
  value_range results{};
  // The regions of a call, or the body of a function.
  array_view<block_id> regions{};
  // These say how many items each field takes, as in opsig::call.
  array_view<std::uint32_t> input_groups{};
  array_view<std::uint32_t> output_groups{};
  array_view<std::uint32_t> region_groups{};
  // Of an extern or a host binding; for a function, whether it declares its result types.
  bool has_signature = false;
  // These are the types of that signature.
  array_view<type> parameter_types{};
  array_view<type> result_types{};
  // Where it is written.
  location where{};
};

}  // namespace opsig::inline v2

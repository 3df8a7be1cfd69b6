// One use of an op, as inference sees it. A call only refers to its parts.
#pragma once

#include <opsig/infer/call_context.hpp>
#include <opsig/type/attribute.hpp>

namespace opsig::inline v2 {

namespace detail {
struct call_setting;

inline constexpr type unknown_type{};
inline constexpr type none_type = type::none();

// An item of a braced list. It saves a copy, and GCC 12 cannot evaluate a list of types outside a function.
struct type_ref {
  constexpr type_ref(const type& referred) : target(&referred) {}
  const type* target;
};

template <class Range>
concept range_of_types = requires(const Range& range, void (*take)(const type*)) { take(std::data(range)); } ||
                         requires(const Range& range, void (*take)(const type* const*)) { take(std::data(range)); };
}  // namespace detail

// A view of types that lie side by side, or of pointers to types that lie in the user's own nodes.
class OPSIG_DETAIL_VIEW type_range : public detail::indexed<type_range> {
 public:
  // The type of an item.
  using value_type = type;

  // These view nothing, types that lie side by side, or pointers to types.
  constexpr type_range() : types_(nullptr) {}
  constexpr type_range(const type* types OPSIG_DETAIL_VIEWED, size_t size) : types_(types), size_(size) {}
  constexpr type_range(const type* const* pointers OPSIG_DETAIL_VIEWED, size_t size)
      : pointers_(pointers), size_(size), form_(form::pointers) {}
  // The list lives until the end of the statement, which is enough for an argument.
  constexpr type_range(const std::initializer_list<detail::type_ref>& types OPSIG_DETAIL_VIEWED)
      : refs_(std::data(types)), size_(types.size()), form_(form::refs) {}
  // A view of a contiguous range of types or of pointers to them.
  template <detail::range_of_types Range>
    requires(!detail::refers_to_items<Range>)
  constexpr type_range(const Range& range OPSIG_DETAIL_VIEWED) : type_range(std::data(range), std::size(range)) {}
  template <detail::range_of_types Range>
    requires detail::refers_to_items<Range>
  constexpr type_range(const Range& range) : type_range(std::data(range), std::size(range)) {}

  // The number of types.
  [[nodiscard]] constexpr size_t size() const { return size_; }
  // type::none() past the end.
  constexpr const type& operator[](size_t i) const {
    if (i >= size_) return detail::none_type;
    if (form_ == form::types) return types_[i];
    return form_ == form::pointers ? *pointers_[i] : *refs_[i].target;
  }
  // The types in [from, to), clamped to the size.
  [[nodiscard]] constexpr type_range slice(size_t from, size_t to = SIZE_MAX) const {
    if (to > size_) to = size_;
    if (from >= to) return {};
    type_range part = *this;
    part.size_ = to - from;
    if (form_ == form::types) part.types_ += from;
    if (form_ == form::pointers) part.pointers_ += from;
    if (form_ == form::refs) part.refs_ += from;
    return part;
  }

 private:
  enum class form : std::uint8_t { types, pointers, refs };

  union {
    const type* types_;
    const type* const* pointers_;
    const detail::type_ref* refs_;
  };
  size_t size_ = 0;
  form form_ = form::types;
};

// All that inference sees of a region.
struct region_type {
  // The types of the values that the region takes.
  type_range arguments{};
  // The types of the values that it yields.
  type_range results{};
};

// The arguments of a call, as views. Operands go to the inputs in order. Where there are more than the inputs need,
// optional inputs take one each from the left, and the variadic input takes the rest; type::none() skips an optional
// one. An op with several variadic inputs, or an optional one after a variadic one, needs `input_groups`: how many
// operands each input takes. Results and regions follow the same rule.
struct call {
  // Leaves the number of results to the op.
  static constexpr size_t any_count = SIZE_MAX;

  // The types of the operands.
  type_range inputs{};
  // The attributes that the call gives, in any order.
  array_view<named_attr> attrs{};
  // The regions, in the order of the op's.
  array_view<region_type> regions{};
  // The types that the caller declares, one for each result, with `?` for those to infer. Also gives the count.
  type_range results{};
  // The number of results, where `results` is empty.
  size_t result_count = any_count;
  // These say how many items each field takes. They stay empty unless the order leaves that in doubt.
  array_view<std::uint32_t> input_groups{};
  array_view<std::uint32_t> output_groups{};
  array_view<std::uint32_t> region_groups{};
  // The place that a diagnostic gets.
  location where{};
  // For a terminator: the types of the arguments of each block that it branches to.
  array_view<type_range> successors{};
  // An opsig::call_context. Without one, no operand is known to lack a property.
  detail::context_ref context{};
  // The library's own; a caller leaves it null.
  const detail::call_setting* setting = nullptr;
};

}  // namespace opsig::inline v2

// From a run-time id to the op's type, through a jump table.
#pragma once

#include <opsig/registry/property_view.hpp>
#include <opsig/registry/registry.hpp>

namespace opsig {
namespace detail {

// Its members do not name the list of ops, which would put every op's name into every symbol.
template <class Visitor, class Fallback>
struct jumps {
  using result = decltype(std::declval<Fallback&>()());
  using entry = result (*)(Visitor&, Fallback&);

  static constexpr result to_fallback(Visitor& /*visitor*/, Fallback& fallback) { return fallback(); }
  template <class Op>
  static constexpr result to_op(Visitor& visitor, Fallback& /*fallback*/) {
    return visitor(Op{});
  }
  template <class Op>
  static constexpr entry entry_for() {
    if constexpr (requires(Visitor& visitor) { visitor(Op{}); })
      return &to_op<Op>;
    else
      return &to_fallback;
  }
};

template <class Jumps, class Ops>
struct jump_table;
template <class Jumps, class... Ops>
struct OPSIG_DETAIL_HIDDEN jump_table<Jumps, op_list<Ops...>> {
  static constexpr
      typename Jumps::entry entries[sizeof...(Ops) + 1] = {Jumps::template entry_for<Ops>()..., &Jumps::to_fallback};
};

}  // namespace detail

// Calls `visitor(Op{})` for the op with this id. Where the visitor does not take that op, or the op was added at run
// time, it calls `fallback()`, whose return type is that of the whole.
template <class... Entries, class Visitor, class Fallback>
constexpr decltype(auto) visit(const registry<Entries...>& /*ops*/, detail::op_id op, Visitor&& visitor,
                               Fallback&& fallback) {
  using ops = typename registry<Entries...>::ops;
  using table =
      detail::jump_table<detail::jumps<std::remove_reference_t<Visitor>, std::remove_reference_t<Fallback>>, ops>;
  return table::entries[op.value < ops::size ? op.value : ops::size](visitor, fallback);
}

}  // namespace opsig

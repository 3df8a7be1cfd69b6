// From a run-time id to the op's type, through a jump table.
#pragma once

#include <opsig/registry/op_id.hpp>
#include <opsig/registry/registry.hpp>

namespace opsig::inline v2 {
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

// Calls `visitor(Op{})` for the op of `source` that has this id, or this op's name and version. Where there is none,
// the op has no id, or the visitor does not take it, it calls `fallback()`, whose return type is that of the call.
template <class... Entries, class Visitor, class Fallback>
OPSIG_DETAIL_INLINE constexpr decltype(auto) visit(const registry<Entries...>& source, detail::op_id op,
                                                   Visitor&& visitor, Fallback&& fallback) {
  using ops = typename registry<Entries...>::ops;
  using table =
      detail::jump_table<detail::jumps<std::remove_reference_t<Visitor>, std::remove_reference_t<Fallback>>, ops>;
  const size_t id = op.in(source);
  return table::entries[id < ops::size ? id : ops::size](visitor, fallback);
}

}  // namespace opsig::inline v2

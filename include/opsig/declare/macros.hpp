// OPSIG_REG_OP and OPSIG_COLLECT.
//
// Each op specialises `opsig_slot` at a fresh __COUNTER__ value, in an unnamed namespace so that source files may
// count differently. OPSIG_COLLECT probes the slots and yields a plain list of types, so no count reaches a symbol.
#pragma once

#include <opsig/declare/staged.hpp>
#include <utility>

namespace opsig::detail {

// `Asker` keeps the compiler from remembering the answer.
template <class Slot, class Asker>
concept filled = requires(Asker* asker) { sizeof(Slot) + sizeof asker; };

template <size_t N>
struct index_list {
  size_t count = 0;
  size_t at[N + 1]{};
};

// The positions of the flags that are set.
template <size_t N>
constexpr index_list<N - 1> positions(const bool (&flags)[N]) {
  index_list<N - 1> found;
  for (size_t i = 0; i != N - 1; ++i)
    if (flags[i]) found.at[found.count++] = i;
  return found;
}

template <template <int> class Slot, int Last>
struct collector {
  template <size_t... I>
  static constexpr auto probe(std::index_sequence<I...> /*slots*/) {
    constexpr bool flags[] = {filled<Slot<static_cast<int>(I)>, void>..., false};
    return positions(flags);
  }
  static constexpr auto found = probe(std::make_index_sequence<size_t{Last}>());
};

template <template <int> class Slot, const auto& Found, size_t... I>
op_list<typename Slot<static_cast<int>(Found.at[I])>::opsig_op...> gather(std::index_sequence<I...>);

template <template <int> class Slot, int Last>
using collected = decltype(gather<Slot, collector<Slot, Last>::found>(
    std::make_index_sequence<collector<Slot, Last>::found.count>()));

}  // namespace opsig::detail

// __COUNTER__ is standard only from C2y, and new versions of Clang say so. New versions of GCC warn when a slot
// is filled after a probe found it empty, which is how OPSIG_COLLECT closes a namespace.
#if defined(__clang__) && __clang_major__ >= 20
#define OPSIG_DETAIL_BEGIN_SLOTS                                                                    \
  _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wunknown-warning-option\"") \
      _Pragma("clang diagnostic ignored \"-Wc2y-extensions\"")
#define OPSIG_DETAIL_END_SLOTS _Pragma("clang diagnostic pop")
#elif __GNUC__ >= 16
#define OPSIG_DETAIL_BEGIN_SLOTS \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wsfinae-incomplete\"")
#define OPSIG_DETAIL_END_SLOTS _Pragma("GCC diagnostic pop")
#else
#define OPSIG_DETAIL_BEGIN_SLOTS
#define OPSIG_DETAIL_END_SLOTS
#endif

// Declares the op type `id` and starts its definition; clauses and a semicolon follow. `struct id` finds the type even
// beside a function or constant of its name.
#define OPSIG_REG_OP(id, name)                                                                                       \
  struct id {                                                                                                        \
    static const ::opsig::op_def def;                                                                                \
  };                                                                                                                 \
  namespace {                                                                                                        \
  template <int>                                                                                                     \
  struct opsig_slot;                                                                                                 \
  OPSIG_DETAIL_BEGIN_SLOTS template <>                                                                               \
  struct opsig_slot<__COUNTER__> {                                                                                   \
    using opsig_op = struct id;                                                                                      \
  };                                                                                                                 \
  OPSIG_DETAIL_END_SLOTS                                                                                             \
  static_assert(!::opsig::detail::filled<opsig_slot<-1>, struct id>,                                                 \
                "opsig: the op " #id " is declared after its namespace was collected; move it above OPSIG_COLLECT"); \
  }                                                                                                                  \
  inline constexpr ::opsig::op_def id::def = ::opsig::op(name)

// Declares `list` as the op_list of every OPSIG_REG_OP of this namespace, and checks them. Once in a namespace.
#define OPSIG_COLLECT(list)                                                           \
  namespace {                                                                         \
  template <int>                                                                      \
  struct opsig_slot;                                                                  \
  OPSIG_DETAIL_BEGIN_SLOTS template <>                                                \
  struct opsig_slot<-1> {};                                                           \
  using opsig_collected_##list = ::opsig::detail::collected<opsig_slot, __COUNTER__>; \
  OPSIG_DETAIL_END_SLOTS                                                              \
  }                                                                                   \
  using list = opsig_collected_##list;                                                \
  static_assert((::opsig::detail::check_ops<list>(), true))

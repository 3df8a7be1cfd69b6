// OPSIG_REG_OP and OPSIG_COLLECT.
//
// Each op specialises `opsig_slot` at a fresh __COUNTER__ value, in an unnamed namespace so that source files may
// count differently. OPSIG_COLLECT probes the slots and yields a plain list of types, so no count reaches a symbol.
// A header's list is the same type in every source file, whichever of the ops' headers that file included first.
#pragma once

#include <opsig/base/compile_error.hpp>
#include <opsig/declare/file_order.hpp>
#include <utility>

namespace opsig::detail {

// `Asker` keeps the compiler from remembering the answer.
template <class Slot, class Asker>
concept filled = requires(Asker* asker) { sizeof(Slot) + sizeof asker; };

// Collecting adds a better overload for its closing slot. Asking `filled` instead would be an instantiation for each
// op, in which GCC walks all the names of the namespace.
struct late_check {};
constexpr bool opsig_is_collected(late_check /*for lookup*/, const void* /*closing_slot*/) { return false; }

// The positions of the flags that are set.
template <size_t N>
constexpr index_list<N - 1> positions(const bool (&flags)[N]) {
  index_list<N - 1> found;
  for (size_t i = 0; i != N - 1; ++i)
    if (flags[i]) found.at[found.count++] = i;
  return found;
}

template <template <int> class Slot, const auto& Found, size_t... Index>
op_list<typename Slot<static_cast<int>(Found.at[Index])>::opsig_op...> gather(std::index_sequence<Index...>);

template <template <int> class Slot, const auto& Found>
using gathered = decltype(gather<Slot, Found>(std::make_index_sequence<Found.count>()));

template <template <int> class Slot, int Last, fixed_string File>
struct collector {
  template <size_t... Index>
  static constexpr auto probe(std::index_sequence<Index...> /*candidates*/) {
    constexpr bool flags[] = {filled<Slot<static_cast<int>(Index)>, void>..., false};
    return positions(flags);
  }
  static constexpr auto found = probe(std::make_index_sequence<size_t{Last}>());
  using as_included = gathered<Slot, found>;

  // Templates, so that they cost nothing unless they are needed.
  template <class List = as_included>
  static constexpr auto starts = find_run_starts<found.count>(staged_list<List>::ops);
  template <class List = as_included>
  static constexpr auto runs = describe_runs<starts<List>.count>(staged_list<List>::ops, starts<List>.at, File.view());
  template <class List = as_included>
  static constexpr auto ordered =
      arranged_by(found, sorted_in_groups<runs<List>, power_of_two_from(starts<List>.count)>);

  static consteval auto list() {
    // No other file sees a list that a source file collects, so its order cannot vary.
    if constexpr (is_source_file(File.view()))
      return as_included();
    else if constexpr (starts<>.count < 2)
      return as_included();
    else
      return gathered<Slot, ordered<>>();
  }
};

template <template <int> class Slot, int Last, fixed_string File>
using collected = decltype(collector<Slot, Last, File>::list());

// True even after a mistake, which check_ops has reported, so that there is no second error.
template <class List>
static constexpr bool check_collected() {
  check_ops<List>();
  return true;
}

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

#define OPSIG_DETAIL_IS_COLLECTED(slot) \
  opsig_is_collected(::opsig::detail::late_check(), static_cast<slot<-1>*>(nullptr))
#define OPSIG_DETAIL_CLOSE(slot) \
  template <>                    \
  struct slot<-1> {};            \
  [[maybe_unused]] constexpr bool opsig_is_collected(::opsig::detail::late_check, slot<-1>*) { return true; }

// Declares the op type `id` and starts its definition; clauses and a semicolon follow. `struct id` finds the type even
// beside a function or constant of its name. After a missing semicolon the compiler skips only the static_assert.
#define OPSIG_REG_OP(id, name)                                                                                       \
  static_assert(true);                                                                                               \
  struct id {                                                                                                        \
    static const ::opsig::op_def def;                                                                                \
    OPSIG_DETAIL_PLACE;                                                                                              \
  };                                                                                                                 \
  namespace {                                                                                                        \
  template <int>                                                                                                     \
  struct opsig_slot;                                                                                                 \
  OPSIG_DETAIL_BEGIN_SLOTS template <>                                                                               \
  struct opsig_slot<__COUNTER__> {                                                                                   \
    using opsig_op = struct id;                                                                                      \
  };                                                                                                                 \
  OPSIG_DETAIL_END_SLOTS                                                                                             \
  static_assert(!OPSIG_DETAIL_IS_COLLECTED(opsig_slot),                                                              \
                "opsig: the op " #id " is declared after its namespace was collected; move it above OPSIG_COLLECT"); \
  }                                                                                                                  \
  inline constexpr ::opsig::op_def id::def = ::opsig::op(name)

// Declares `list` as the op_list of every OPSIG_REG_OP of this namespace, and checks them. Once in a namespace.
#define OPSIG_COLLECT(list)                                                                     \
  namespace {                                                                                   \
  template <int>                                                                                \
  struct opsig_slot;                                                                            \
  OPSIG_DETAIL_BEGIN_SLOTS                                                                      \
  OPSIG_DETAIL_CLOSE(opsig_slot)                                                                \
  using opsig_collected_##list = ::opsig::detail::collected<opsig_slot, __COUNTER__, __FILE__>; \
  OPSIG_DETAIL_END_SLOTS                                                                        \
  }                                                                                             \
  using list = opsig_collected_##list;                                                          \
  static_assert(::opsig::detail::check_collected<list>())

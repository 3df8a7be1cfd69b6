// Today's headers still have every public name and member of the release. This file only needs to compile.
#include <cstddef>
#include <cstdint>

// The release's C structs, to lay beside today's.
namespace released {
#include "frozen/opsig/abi/opsig.h"
inline constexpr int abi_version = OPSIG_ABI_VERSION;
}  // namespace released
#undef OPSIG_ABI_OPSIG_H
#undef OPSIG_ABI_VERSION
#undef OPSIG_ENTRY_POINT
#undef OPSIG_HAS
#undef OPSIG_NEWEST
#undef OPSIG_STORAGE

#include <opsig/abi/export.hpp>
#include <opsig/abi/implementations.hpp>
#include <opsig/abi/load.hpp>
#include <opsig/dialects/onnx.hpp>
#include <opsig/format.hpp>
#include <opsig/ir.hpp>
#include <opsig/opsig.hpp>
#include <opsig/reflect.hpp>
#include <opsig/runtime.hpp>
#include <opsig/text.hpp>

#include <opsig/compat/ge/graph/types.h>

#include "graph.hpp"

static_assert(OPSIG_ABI_VERSION == released::abi_version && opsig::text_format_version == 1);

using some_node = ::node;
struct some_op {
  static constexpr auto def = opsig::op("some.op").input("x", "f32").attr("k", 1).output("y", "f32[]");
};
inline constexpr opsig::registry<some_op> some_registry{};
inline constexpr opsig::property<int> some_properties[] = {opsig::attach<some_op>(1)};

// A value of this type.
template <class T>
T a();

// Stands for a type in a namespace `detail`.
struct anything;

// A value may take the place of a reference.
template <class Wanted, class Found>
concept is_as_good =
    std::is_same_v<Wanted, anything> || std::is_same_v<std::remove_cvref_t<Wanted>, std::remove_cvref_t<Found>>;

#define JOIN(left, right) left##right
#define NUMBERED(prefix, line) JOIN(prefix, line)

#define NAME(...)                       \
  namespace NUMBERED(name_, __LINE__) { \
  using __VA_ARGS__;                    \
  }                                     \
  static_assert(true)
#define MEMBER(member, ...)                          \
  struct NUMBERED(member_, __LINE__) : __VA_ARGS__ { \
    using __VA_ARGS__::member;                       \
  }
// GIVES(type)(expression)
#define GIVES(...) static_assert(is_as_good<__VA_ARGS__, TYPE_OF
#define TYPE_OF(...) decltype(__VA_ARGS__)>)
#define SAME_PLACE(type, member)                                             \
  static_assert(offsetof(type, member) == offsetof(released::type, member)); \
  static_assert(sizeof(type::member) == sizeof(released::type::member))

#include "members.inc"

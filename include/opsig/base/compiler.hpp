// Every attribute and builtin of GCC and Clang that the library uses, each with its standard C++ fallback.
//
// The builtins spare each includer some standard headers, and constant evaluation some calls. Other headers reach
// this one through config.hpp. The tests define OPSIG_DETAIL_GNU as 0 to try the fallbacks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

// Keeps this release's symbols apart from another's in one process. Later `namespace opsig::detail` reopens this one.
namespace opsig::inline v2 {
namespace detail {}
namespace onnx {}
}  // namespace opsig::inline v2

#if !defined(OPSIG_DETAIL_GNU)
#if defined(__GNUC__) || defined(__clang__)
#define OPSIG_DETAIL_GNU 1
#else
#define OPSIG_DETAIL_GNU 0
#endif
#endif

#if OPSIG_DETAIL_GNU && defined(__clang__)
#define OPSIG_DETAIL_CLANG 1
#else
#define OPSIG_DETAIL_CLANG 0
#endif

#if OPSIG_DETAIL_GNU

#define OPSIG_DETAIL_INLINE [[gnu::always_inline]]
#define OPSIG_DETAIL_NOINLINE [[gnu::noinline]]
// For the paths that report a failure.
#define OPSIG_DETAIL_COLD [[gnu::cold, gnu::noinline]]

#define OPSIG_DETAIL_AT_COMPILE_TIME() __builtin_is_constant_evaluated()
#define OPSIG_DETAIL_ABORT() __builtin_abort()
#define OPSIG_DETAIL_BIT_CAST(To, value) __builtin_bit_cast(To, value)
#define OPSIG_DETAIL_MEMCPY __builtin_memcpy
#define OPSIG_DETAIL_MEMCMP __builtin_memcmp
#define OPSIG_DETAIL_PREFETCH(address) __builtin_prefetch(address)
#define OPSIG_DETAIL_IS_FOLDED(expression) __builtin_constant_p(expression)
#define OPSIG_DETAIL_IS_CONSTANT(expression) __builtin_constant_p(expression)
#define OPSIG_DETAIL_LITTLE_ENDIAN (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)

// These three take 64 bits, of which the first two need one to be set.
#define OPSIG_DETAIL_TRAILING_ZEROS(bits) __builtin_ctzll(bits)
#define OPSIG_DETAIL_LEADING_ZEROS(bits) __builtin_clzll(bits)
#define OPSIG_DETAIL_ONES(bits) __builtin_popcountll(bits)

#define OPSIG_DETAIL_ADD_OVERFLOWS(a, b, out) __builtin_add_overflow(a, b, &(out))
#define OPSIG_DETAIL_SUB_OVERFLOWS(a, b, out) __builtin_sub_overflow(a, b, &(out))
#define OPSIG_DETAIL_MUL_OVERFLOWS(a, b, out) __builtin_mul_overflow(a, b, &(out))

// As default arguments, these are the caller's place.
#define OPSIG_DETAIL_CALLER_FILE() __builtin_FILE()
#define OPSIG_DETAIL_CALLER_LINE() __builtin_LINE()
#define OPSIG_DETAIL_FUNCTION_NAME() __PRETTY_FUNCTION__

#define OPSIG_DETAIL_IS_CLASS(T) __is_class(T)
#define OPSIG_DETAIL_IS_TRIVIALLY_COPYABLE(T) __is_trivially_copyable(T)
#define OPSIG_DETAIL_IS_TRIVIALLY_CONSTRUCTIBLE(T) __is_trivially_constructible(T)
#if OPSIG_DETAIL_CLANG
#define OPSIG_DETAIL_IS_TRIVIALLY_DESTRUCTIBLE(T) __is_trivially_destructible(T)
#else
#define OPSIG_DETAIL_IS_TRIVIALLY_DESTRUCTIBLE(T) __has_trivial_destructor(T)
#endif

// The optimiser forgets what it knew of the variable; with the second, also of the memory that it points to.
#define OPSIG_DETAIL_FORGET(variable) asm("" : "+r"(variable))
#define OPSIG_DETAIL_FORGET_MEMORY(pointer) asm("" : "+r"(pointer) : : "memory")

#else

#include <bit>
#include <cstdlib>
#include <cstring>
#include <source_location>

#define OPSIG_DETAIL_INLINE
#define OPSIG_DETAIL_NOINLINE
#define OPSIG_DETAIL_COLD

#define OPSIG_DETAIL_AT_COMPILE_TIME() ::std::is_constant_evaluated()
#define OPSIG_DETAIL_ABORT() ::std::abort()
#define OPSIG_DETAIL_BIT_CAST(To, value) ::std::bit_cast<To>(value)
#define OPSIG_DETAIL_MEMCPY ::std::memcpy
#define OPSIG_DETAIL_MEMCMP ::std::memcmp
#define OPSIG_DETAIL_PREFETCH(address) static_cast<void>(address)
#define OPSIG_DETAIL_IS_FOLDED(expression) false
#define OPSIG_DETAIL_IS_CONSTANT(expression) true
#define OPSIG_DETAIL_LITTLE_ENDIAN (::std::endian::native == ::std::endian::little)

#define OPSIG_DETAIL_TRAILING_ZEROS(bits) ::std::countr_zero(::std::uint64_t{bits})
#define OPSIG_DETAIL_LEADING_ZEROS(bits) ::std::countl_zero(::std::uint64_t{bits})
#define OPSIG_DETAIL_ONES(bits) ::std::popcount(::std::uint64_t{bits})

#define OPSIG_DETAIL_ADD_OVERFLOWS(a, b, out) ::opsig::detail::add_overflows(a, b, out)
#define OPSIG_DETAIL_SUB_OVERFLOWS(a, b, out) ::opsig::detail::sub_overflows(a, b, out)
#define OPSIG_DETAIL_MUL_OVERFLOWS(a, b, out) ::opsig::detail::mul_overflows(a, b, out)

#define OPSIG_DETAIL_CALLER_FILE() ::std::source_location::current().file_name()
#define OPSIG_DETAIL_CALLER_LINE() ::std::source_location::current().line()
#define OPSIG_DETAIL_FUNCTION_NAME() ::std::source_location::current().function_name()

#define OPSIG_DETAIL_IS_CLASS(T) ::std::is_class_v<T>
#define OPSIG_DETAIL_IS_TRIVIALLY_COPYABLE(T) ::std::is_trivially_copyable_v<T>
#define OPSIG_DETAIL_IS_TRIVIALLY_CONSTRUCTIBLE(T) ::std::is_trivially_constructible_v<T>
#define OPSIG_DETAIL_IS_TRIVIALLY_DESTRUCTIBLE(T) ::std::is_trivially_destructible_v<T>

#define OPSIG_DETAIL_FORGET(variable) static_cast<void>(variable)
#define OPSIG_DETAIL_FORGET_MEMORY(pointer) static_cast<void>(pointer)

namespace opsig::detail {

constexpr bool add_overflows(std::int64_t a, std::int64_t b, std::int64_t& out) {
  if (b > 0 ? a > INT64_MAX - b : a < INT64_MIN - b) return true;
  out = a + b;
  return false;
}

constexpr bool sub_overflows(std::int64_t a, std::int64_t b, std::int64_t& out) {
  if (b < 0 ? a > INT64_MAX + b : a < INT64_MIN + b) return true;
  out = a - b;
  return false;
}

// A product that wrapped does not divide back into its factors.
constexpr bool mul_overflows(std::int64_t a, std::int64_t b, std::int64_t& out) {
  if (b == -1) return sub_overflows(0, a, out);
  out = static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
  return b != 0 && out / b != a;
}

}  // namespace opsig::detail

#endif

// Tables are private to their binary: an exported one would need relocations and could be shared between plugins.
#if defined(_WIN32)
#define OPSIG_DETAIL_HIDDEN
#define OPSIG_DETAIL_EXPORTED __declspec(dllexport)
#elif OPSIG_DETAIL_GNU
#define OPSIG_DETAIL_HIDDEN [[gnu::visibility("hidden")]]
#define OPSIG_DETAIL_EXPORTED [[gnu::visibility("default")]]
#else
#define OPSIG_DETAIL_HIDDEN
#define OPSIG_DETAIL_EXPORTED
#endif

// VIEWED marks what a view refers to, so that Clang warns where the view outlives a temporary. VIEW marks the class
// of a view, which extends that to assignment; Clang 19 needs -Wdangling-assignment-gsl for it.
#if OPSIG_DETAIL_CLANG
#define OPSIG_DETAIL_VIEWED [[clang::lifetimebound]]
#define OPSIG_DETAIL_VIEW [[gsl::Pointer]]
#else
#define OPSIG_DETAIL_VIEWED
#define OPSIG_DETAIL_VIEW
#endif

// The name of the namespace for constants that are made from a list of ops and never reach the binary. With no name
// GCC need not mangle them, which takes time quadratic in the list; but without optimisation it would then emit them.
#if defined(__OPTIMIZE__) || defined(__clang__)
#define OPSIG_DETAIL_COMPILE_TIME_ONLY
#else
#define OPSIG_DETAIL_COMPILE_TIME_ONLY compile_time_only
#endif

namespace opsig::detail {

// The two halves of the 128-bit product, combined.
constexpr std::uint64_t folded_product(std::uint64_t a, std::uint64_t b) {
#if OPSIG_DETAIL_GNU && defined(__SIZEOF_INT128__)
  __extension__ using wide = unsigned __int128;
  const wide product = static_cast<wide>(a) * b;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
#else
  const std::uint64_t half = 0xffff'ffff;
  const std::uint64_t inner = (a >> 32) * (b & half) + ((a & half) * (b & half) >> 32);
  const std::uint64_t middle = (a & half) * (b >> 32) + (inner & half);
  const std::uint64_t high = (a >> 32) * (b >> 32) + (inner >> 32) + (middle >> 32);
  return a * b ^ high;
#endif
}

// Two neighbouring bits for each of the eight numbers that equals `wanted`. For run time only.
inline unsigned equal_lanes(const std::uint16_t (&numbers)[8], std::uint16_t wanted) {
#if OPSIG_DETAIL_GNU && defined(__SSE2__)
  using lanes = std::uint16_t __attribute__((vector_size(16)));
  using lane_bytes = char __attribute__((vector_size(16)));
  lanes all;
  __builtin_memcpy(&all, numbers, sizeof all);
  return static_cast<unsigned>(__builtin_ia32_pmovmskb128(__builtin_bit_cast(lane_bytes, all == wanted)));
#else
  unsigned equal = 0;
  for (unsigned i = 0; i != 8; ++i)
    if (numbers[i] == wanted) equal |= 3U << 2 * i;
  return equal;
#endif
}

}  // namespace opsig::detail

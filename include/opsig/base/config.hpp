// The library's version, its limits, and the little that depends on the compiler.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>

#define OPSIG_VERSION "0.1.0"

// Tables are private to their binary: an exported one would need relocations and could be shared between plugins.
#define OPSIG_DETAIL_HIDDEN [[gnu::visibility("hidden")]]

// The name of the namespace for constants that are made from a list of ops and never reach the binary. With no name
// GCC need not mangle them, which takes time quadratic in the list; but without optimisation it would then emit them.
#if defined(__OPTIMIZE__) || defined(__clang__)
#define OPSIG_DETAIL_SCAFFOLD
#else
#define OPSIG_DETAIL_SCAFFOLD scaffold
#endif

// Marks what a view refers to, so that Clang warns where the view outlives a temporary.
#if __has_cpp_attribute(clang::lifetimebound)
#define OPSIG_DETAIL_VIEWED [[clang::lifetimebound]]
#else
#define OPSIG_DETAIL_VIEWED
#endif

namespace opsig {

using std::int64_t;
using std::size_t;

namespace limits {
inline constexpr size_t rank = 64;         // dimensions of a tensor
inline constexpr size_t values = 128;      // known elements that a type carries
inline constexpr size_t name = 255;        // characters in the name of an op, a field or an alias
inline constexpr size_t clauses = 200;     // clauses of one op
inline constexpr size_t nesting = 256;     // depth of brackets in parsed text
inline constexpr size_t results = 65'535;  // results of one call
inline constexpr size_t ops = 32'767;      // ops of one registry
inline constexpr int version = 65'535;
}  // namespace limits

namespace detail {

using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;

// For a mistake in the calling code, never for bad input. Not constexpr, so it also stops constant evaluation.
[[noreturn, gnu::cold]] inline void misuse(const char* what) {
  (void)std::fprintf(stderr, "opsig: %s\n", what);
  __builtin_abort();
}

}  // namespace detail
}  // namespace opsig

// The library's version and limits, and the one way in to what depends on the compiler.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <opsig/base/compiler.hpp>

// The release that these headers belong to.
#define OPSIG_VERSION "0.2.0"

namespace opsig::inline v2 {

using std::int64_t;
using std::size_t;

// The largest of each thing that opsig accepts. docs/limits.md says what happens past them.
namespace limits {
inline constexpr size_t rank = 64;         // dimensions of a tensor
inline constexpr size_t values = 128;      // known elements that a type carries
inline constexpr size_t name = 255;        // characters in the name of an op, a field or an alias
inline constexpr size_t clauses = 200;     // clauses of one op
inline constexpr size_t nesting = 256;     // depth of brackets in parsed text
inline constexpr size_t results = 65'535;  // results of one call
inline constexpr size_t ops = 32'767;      // ops of one registry
inline constexpr int version = 65'535;     // the highest version of an op
}  // namespace limits

namespace detail {

using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;

// For a mistake in the calling code, never for bad input. Not constexpr, so it also stops constant evaluation.
[[noreturn]] OPSIG_DETAIL_COLD inline void misuse(const char* what) {
  (void)std::fprintf(stderr, "opsig: %s\n", what);
  OPSIG_DETAIL_ABORT();
}

}  // namespace detail
}  // namespace opsig::inline v2

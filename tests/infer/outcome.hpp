// Each case holds at compile time and at run time, and shows what it got when it fails.
#pragma once

#include <opsig/opsig.hpp>

#include "support/test.hpp"

#define GIVES(call, expected)                                      \
  do {                                                             \
    static_assert(opsig::to_text(call) == (expected));             \
    CHECK(std::string(opsig::to_text(call).view()) == (expected)); \
  } while (false)

#define FAILS(call, reason, expected)                            \
  do {                                                           \
    static_assert((call).error().code() == opsig::errc::reason); \
    GIVES(call, expected);                                       \
  } while (false)

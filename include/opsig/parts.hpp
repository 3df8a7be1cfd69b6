// A large op set that is compiled in parts, as one registry. It includes no declarations.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/runtime/linked_registry.hpp>

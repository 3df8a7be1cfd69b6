// Constant tables between ops and the user's opcodes.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/registry/opcode_table.hpp>

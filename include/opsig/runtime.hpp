// Ops that are described only at run time: batches, tables and chains.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/runtime/op_table.hpp>

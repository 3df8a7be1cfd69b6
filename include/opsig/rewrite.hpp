// Rewrites and op bodies: declaring them, checking them while the program compiles, and applying them.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/rewrite/macros.hpp>
#include <opsig/rewrite/rewriter.hpp>
#include <opsig/rewriter_view.hpp>

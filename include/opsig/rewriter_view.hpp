// What the passes of a compiler see of a rewriter. It includes no declarations, so editing a rule does not rebuild
// them.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/rewrite/rewriter_view.hpp>

// With OPSIG_COMPILED, a source file need not even read how rules are applied.
#if !defined(OPSIG_COMPILED)
#include <opsig/rewrite/rule_runner.hpp>
#endif

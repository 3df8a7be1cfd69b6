// The rewriters of the tests, which rules.cpp builds once.
#pragma once

#include <opsig/rewrite.hpp>

opsig::registry_view all_ops();
opsig::rewriter_view simplifier();
opsig::rewriter_view lowering();
// Its rules undo each other.
opsig::rewriter_view seesaw();
// Its rules waive checks, and it is not searched.
opsig::rewriter_view trusting();

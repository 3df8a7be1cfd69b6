// Headers of declarations include this out of habit. It gives only what operator.h does: see docs/ge-migration.md.
#pragma once

// The name is a common one, and must not hide a project's own header.
#if __has_include_next(<graph/graph.h>)
#pragma GCC system_header
#include_next <graph/graph.h>
#else
#include <opsig/compat/ge/graph/operator.h>
#endif

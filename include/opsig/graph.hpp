// Whole graphs of a user's own IR: verification and inference in place, under facts.
#pragma once

#include <opsig/base/compile_error.hpp>
#include <opsig/graph/infer_graph.hpp>

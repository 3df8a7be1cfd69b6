// The run-time engine, compiled once for every target that has `engine_dep`.
#include <opsig/opsig.hpp>

OPSIG_DEFINE_ENGINE();

// What the rest of a compiler sees of a registry. It includes no declarations, so editing an op does not rebuild it.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <opsig/registry/registry_view.hpp>

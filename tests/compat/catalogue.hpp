#pragma once

#include <opsig/registry_view.hpp>

// The ops of spellings.h, variables.h and faulty.h, with a shape rule attached to ge.Silent.
opsig::registry_view ge_catalogue();
// The ops of switches.cpp.
opsig::registry_view switched_catalogue();

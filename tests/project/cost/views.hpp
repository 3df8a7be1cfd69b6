#pragma once

#include <opsig/registry_view.hpp>

opsig::registry_view cost_ops();
opsig::registry_view rival_ops();
extern const bool found_before_main;

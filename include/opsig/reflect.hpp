// Ops as Boost.Hana sees them. Nothing here is instantiated for an op until someone asks about that op.
#pragma once

#include <opsig/reflect/attr_values.hpp>
#include <opsig/reflect/attrs_of.hpp>
#include <opsig/reflect/op_lists.hpp>

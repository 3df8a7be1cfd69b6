// Ops inside a user's own IR: the adapter, verification in place, typed builders and typed accessors.
#pragma once

#include <opsig/ir/builder.hpp>
#include <opsig/ir/verify.hpp>

// Matching a call's operands, regions and attributes to the fields of a signature.
#pragma once

#include <opsig/infer/bind_attributes.hpp>
#include <opsig/infer/bind_items.hpp>

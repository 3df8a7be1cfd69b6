// Declaring ops, building registries and inferring results. It includes neither fmt nor Hana.
#pragma once

#include <opsig/declare/macros.hpp>
#include <opsig/declare/typed_call.hpp>
#include <opsig/registry/properties.hpp>
#include <opsig/registry/registry.hpp>
#include <opsig/registry/visit.hpp>

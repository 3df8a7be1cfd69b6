// The one source file that builds the property tables.
#include "cpu_costs.hpp"
#include "cpu_kernels.hpp"
#include "registry.hpp"

namespace tiny {
namespace {

constexpr opsig::property_table<registry, kernels::all> kernel_table{};
constexpr opsig::property_table<registry, costs::all> cost_table{};

// Whoever adds an op is told here what it still lacks.
static_assert(kernel_table.require<"">());
static_assert(cost_table.require<"">());

}  // namespace

target cpu() { return {registry, kernel_table, cost_table}; }

}  // namespace tiny

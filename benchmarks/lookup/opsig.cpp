#include <opsig/registry_view.hpp>

#include "finder.hpp"

opsig::registry_view catalogue_view();

// Through a view from another source file, as a compiler's passes see a registry.
bench::finder bench::opsig_finder() {
  return counting([ops = catalogue_view()](const std::string& name) {
    const auto op = ops.find(name);
    return static_cast<bool>(op);
  });
}

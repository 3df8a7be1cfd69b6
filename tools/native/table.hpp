// What an opsig.Table is on this side.
#pragma once

#include "../support/op_tables.hpp"

namespace opsig::native {

struct table : tools::op_tables {
  explicit table(const std::vector<std::string>& directories);

  registry_view ops = all;
  opsig_plugin functions;  // through which Python reads it, like any plugin
};

}  // namespace opsig::native

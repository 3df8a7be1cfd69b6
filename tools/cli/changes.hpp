// Classes the differences between two sets of ops. docs/command.md gives the rules.
#pragma once

#include "schema.hpp"

namespace opsig::cli {

struct change {
  bool is_breaking;
  std::string op;
  std::string what;
};

// Between two declarations of one op, apart from its name, versions and aliases. `op` is left empty.
[[nodiscard]] std::vector<change> signature_changes(const schema::op& before, const schema::op& after);
[[nodiscard]] std::vector<change> changes_between(const std::vector<schema::op>& before,
                                                  const std::vector<schema::op>& after);

}  // namespace opsig::cli

// What --assume and --set say about the symbols of the files to check.
#pragma once

#include <opsig/facts/facts.hpp>
#include <span>
#include <string>
#include <vector>

#include "commands.hpp"
#include "input.hpp"

namespace opsig::cli {

struct verdict;

class stated_facts {
 public:
  // Throws `unusable` for text that is no condition, and for statements that contradict each other.
  explicit stated_facts(const check_options& options);

  // Adds an error for each symbol that none of the file's inputs has, since it is likely to be misspelt.
  void check_symbols(std::span<const type> inputs, const input& file, verdict& found) const;

  facts known;

 private:
  void state(const condition& claim, const std::string& origin);

  std::vector<dim> symbols_;
};

}  // namespace opsig::cli

// The subcommands. Each prints its own output and returns the exit status.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace opsig::cli {

enum class status { fine = 0, input_error = 1, unusable = 2 };

// Wrong usage, or a file that cannot be read as what it should be. It ends the command with status::unusable.
struct unusable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using paths = std::vector<std::string>;

struct op_sources {
  paths plugins{};
  paths directories{};
  std::vector<std::string> aliases{};  // each is FROM=TO
};

struct check_options {
  bool as_json = false;
  bool quiet = false;
  bool allow_unknown_ops = false;
  bool strict = false;
  bool fresh_symbols = false;
  std::vector<std::string> assumptions{};
  std::vector<std::string> settings{};
  std::string save{};
};

struct rewrite_arguments {
  std::string output;
  std::vector<std::string> only;
  std::vector<std::string> skip;
  std::vector<std::string> expand;
  std::vector<std::string> explain;
  int opset = 0;
  bool lists_rules = false;
};

status list(const op_sources& sources, const std::string& prefix, const std::vector<std::string>& traits);
status show(const op_sources& sources, const std::string& name);
status check(const op_sources& sources, const paths& files, const check_options& options);
// `stated` has --assume, --set and --allow-unknown-ops.
status rewrite(const op_sources& sources, const std::string& file, const rewrite_arguments& asked,
               const check_options& stated);
status format(const op_sources& sources, const std::string& file);
status export_ops(const op_sources& sources, const std::string& format, const std::string& prefix,
                  const std::vector<std::string>& traits);
status diff(const std::string& old_path, const std::string& new_path);
status lint(const op_sources& sources);

}  // namespace opsig::cli

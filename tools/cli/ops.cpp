#include "ops.hpp"

#include <unistd.h>

#include <csignal>
#include <opsig/abi/spellings.hpp>

#include "../support/op_tables.hpp"
#include "console.hpp"

namespace opsig::cli {
namespace {

// No check of a file sees damage to its constants or to a few bytes of its code. So while this lives, a crash ends the
// command as any unusable plugin does, with a message that names the file.
class crash_report {
 public:
  explicit crash_report(const std::string& path) {
    message =
        "opsig: error: " + visible(path) +
        ": cannot load the plugin: it crashed while it was read; if the file is damaged, copy or build it again\n";
    for (const int number : signals) earlier_[number] = std::signal(number, report_and_exit);
  }
  crash_report(const crash_report&) = delete;
  crash_report& operator=(const crash_report&) = delete;
  ~crash_report() {
    for (const auto& [number, handler] : earlier_) std::signal(number, handler);
  }

 private:
  static void report_and_exit(int /*number*/) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
    _exit(static_cast<int>(status::unusable));
  }

  static constexpr int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
  static inline std::string message;
  std::map<int, void (*)(int)> earlier_;
};

void require(const batch_result& outcome, const std::string& subject) {
  constexpr size_t shown = 20;
  const std::vector<diagnostic>& errors = outcome.errors();
  std::string lines;
  for (size_t i = 0; i < errors.size() && i < shown; ++i) lines += visible(to_text(errors[i])) + '\n';
  if (errors.size() > shown) lines += visible(to_text(subject, ": and ", errors.size() - shown, " more"));
  if (!errors.empty()) throw unusable(lines);
}

paths directories_of(const op_sources& sources) {
  paths all = sources.directories;
  for (const std::string& directory : all)
    if (!std::filesystem::is_directory(directory))
      throw unusable("--ops-path: " + visible(directory) + " is no directory");
  std::ranges::copy(plugin_path::directories_of_environment(), std::back_inserter(all));
  return all;
}

}  // namespace

loaded_ops::loaded_ops(const op_sources& sources)
    : tables_(std::make_unique<tools::op_tables>(directories_of(sources))),
      has_plugins_(!sources.plugins.empty()),
      has_only_builtin_ops_(!has_plugins_ && directories_of(sources).empty() && sources.aliases.empty()) {
  for (const std::string& path : sources.plugins) {
    const crash_report on_crash(path);
    require(tables_->loader.load(path), path);
  }
  for (const std::string& alias : sources.aliases) {
    const size_t sign = alias.find('=');
    if (sign == std::string::npos)
      throw unusable("--alias takes FROM=TO, such as com.acme=acme; found " + visible(alias));
    require(tables_->path.alias(alias.substr(0, sign), alias.substr(sign + 1)), alias);
  }
}

loaded_ops::~loaded_ops() = default;

registry_view loaded_ops::plugins() const { return tables_->path; }

registry_view loaded_ops::all() const { return has_only_builtin_ops_ ? tables_->builtin.view() : tables_->all.view(); }

registry_view loaded_ops::beyond_onnx() const { return tables_->beyond_onnx(); }

registry_view loaded_ops::chosen(std::string_view prefix) const {
  const bool only_builtin = !names_anything(plugins(), prefix) && names_anything(all(), prefix);
  return has_plugins_ && !only_builtin ? plugins() : all();
}

bool names_anything(registry_view ops, std::string_view name) {
  return name.empty() || !ops.children(name).empty() || !ops.versions(name).empty();
}

std::vector<listed_op> ops_under(registry_view ops, std::string_view prefix, const trait_filter& filter) {
  struct spellings {
    listed_op listed;
    bool wanted = false;
  };
  std::map<std::pair<std::string_view, int>, spellings> by_identity;
  detail::abi::each_spelling(ops, "", [&](std::string_view spelling, const op_view& op) {
    spellings& found = by_identity[{op.name(), op.since()}];
    found.listed.op = op;
    found.wanted = found.wanted || prefix.empty() || detail::is_at_or_under(spelling, prefix);
    if (spelling != op.name()) found.listed.aliases.emplace_back(spelling);
  });
  std::vector<listed_op> all;
  for (auto& [identity, found] : by_identity)
    if (found.wanted && filter.accepts(found.listed.op)) all.push_back(std::move(found.listed));
  return all;
}

}  // namespace opsig::cli

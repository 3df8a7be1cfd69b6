#include "ops.hpp"

#include <unistd.h>

#include <csignal>
#include <opsig/abi/load.hpp>
#include <opsig/abi/spellings.hpp>

#include "../onnx/registry.hpp"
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

}  // namespace

struct loaded_ops::tables {
  op_table plugins;
  chain builtin{onnx_tool::builtin_ops(), onnx_tool::onnxruntime_ops()};
  chain beyond_onnx{plugins, onnx_tool::onnxruntime_ops()};
  chain all{plugins, builtin};
  bool has_plugins = false;
};

loaded_ops::loaded_ops(const paths& plugins) : tables_(std::make_unique<tables>()) {
  constexpr size_t shown = 20;
  tables_->has_plugins = !plugins.empty();
  plugin_loader loader(tables_->plugins);
  for (const std::string& path : plugins) {
    const crash_report on_crash(path);
    const std::vector<diagnostic> errors = loader.load(path).errors();
    std::string lines;
    for (size_t i = 0; i < errors.size() && i < shown; ++i) lines += visible(to_text(errors[i])) + '\n';
    if (errors.size() > shown) lines += visible(to_text(path, ": and ", errors.size() - shown, " more"));
    if (!errors.empty()) throw unusable(lines);
  }
}

loaded_ops::~loaded_ops() = default;

registry_view loaded_ops::plugins() const { return tables_->plugins; }

registry_view loaded_ops::all() const { return tables_->has_plugins ? tables_->all.view() : tables_->builtin.view(); }

registry_view loaded_ops::beyond_onnx() const { return tables_->beyond_onnx; }

registry_view loaded_ops::chosen(std::string_view prefix) const {
  const registry_view builtin = tables_->builtin;
  const bool only_builtin = !names_anything(plugins(), prefix) && names_anything(builtin, prefix);
  return tables_->has_plugins && !only_builtin ? plugins() : builtin;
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

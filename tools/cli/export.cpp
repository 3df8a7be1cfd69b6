#include "export.hpp"

#include "console.hpp"

namespace opsig::cli {

status export_ops(const op_sources& sources, const std::string& format, const std::string& prefix,
                  const std::vector<std::string>& traits) {
  const loaded_ops loaded(sources);
  const registry_view ops = sources.plugins.empty() ? loaded.all() : loaded.plugins();
  if (!prefix.empty() && ops.children(prefix).empty()) {
    report("opsig", ops.versions(prefix).empty() ? ops.find(prefix).error().message()
                                                 : to_text(detail::named(prefix), " is an op; name a namespace"));
    return status::input_error;
  }
  const trait_filter filter{traits};
  if (!filter.check_names(ops)) return status::input_error;
  std::vector<std::string> clashes;
  std::string exported;
  if (format == "json") {
    exported = json_export(ops, prefix, filter);
  } else if (format == "markdown") {
    exported = markdown_export(ops, prefix, filter);
  } else {
    exported = stub_export(ops, prefix, filter, clashes);
  }
  for (const std::string& clash : clashes) report("opsig", clash);
  if (!clashes.empty()) return status::input_error;
  print(exported);
  return status::fine;
}

}  // namespace opsig::cli

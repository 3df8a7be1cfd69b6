#include "findings.hpp"

#include "limits.hpp"
#include "wording.hpp"

namespace opsig::onnx_tool {
namespace {

/// "node 'conv1' (Conv)", or "node for 'y' (Conv)" after its first result when it has no name.
std::string describe(const place& at) {
  if (at.node == nullptr) {
    return at.noun.empty() ? "" : say(at.noun, ' ', quote(at.name));
  }
  const proto::node& node = *at.node;
  const bool by_result = node.name.empty() && !node.outputs.empty();
  const std::string op = say(quote(node.op_type));
  return say(by_result ? "node for " : "node ", quote(by_result ? node.outputs[0] : node.name), " (",
             std::string_view(op).substr(1, op.size() - 2), ')');
}

}  // namespace

void findings::error(const place& at, errc code, std::string_view message) {
  ++errors_met_;
  if (never_runs_) {
    warn(at, code, say(message, "; this branch is never taken"));
  } else if (list_.size() - warnings_ == limits::findings) {
    abandon(errc::limit, say("the check stops after ", limits::findings, " errors"));
  } else {
    add(true, at, code, message);
  }
}

void findings::warn(const place& at, errc code, std::string_view message) {
  if (warnings_ < limits::findings) {
    add(false, at, code, message);
  } else if (warnings_ == limits::findings) {
    add(false, {}, errc::limit, say("warnings after the first ", limits::findings, " are left out"));
  }
}

void findings::abandon(errc code, std::string_view message) {
  list_.push_back({true, std::string(code_name(code)), std::string(message), path_.empty() ? "" : describe(path_[0])});
  throw check_abandoned{};
}

void findings::add(bool is_error, const place& at, errc code, std::string_view message) {
  std::string where;
  for (const place& outer : path_) {
    where += describe(outer) + " > ";
  }
  where += describe(at);
  // The body of a loop is checked until its types settle, and would repeat itself.
  if (seen_.insert(say(where, '\n', message)).second) {
    list_.push_back({is_error, std::string(code_name(code)), std::string(message), std::move(where)});
    warnings_ += is_error ? 0 : 1;
  }
}

}  // namespace opsig::onnx_tool

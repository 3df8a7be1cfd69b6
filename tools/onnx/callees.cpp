#include "callees.hpp"

#include <algorithm>
#include <array>

#include "name_table.hpp"
#include "wording.hpp"

namespace opsig::onnx_tool {
namespace {

struct standard_domain {
  std::string_view name;
  std::string_view prefix;
  int newest;
};

constexpr std::array<standard_domain, 4> standard_domains{{
    {"", "onnx.", 27},
    {"ai.onnx.ml", "onnx.ml.", 5},
    {"ai.onnx.preview", "onnx.preview.", 1},
    {"ai.onnx.preview.training", "onnx.preview.training.", 1},
}};

std::string_view canonical(std::string_view domain) { return domain == "ai.onnx" ? std::string_view() : domain; }
std::string_view shown(std::string_view domain) { return domain.empty() ? "ai.onnx" : domain; }

const standard_domain* standard(std::string_view domain) {
  const auto* found = std::ranges::find(standard_domains, canonical(domain), &standard_domain::name);
  return found == standard_domains.end() ? nullptr : found;
}

}  // namespace

text op_name(const proto::node& node) {
  const standard_domain* const known = standard(node.domain);
  return known != nullptr ? to_text(known->prefix, node.op_type) : to_text(node.domain, '.', node.op_type);
}

callees::callees(const proto::model& model, registry_view builtin, registry_view extra, findings& log)
    : builtin_(builtin), extra_(extra), log_(&log) {
  of_model_ = read_imports(model.opsets);
  for (const proto::function& each : model.functions) {
    if (!functions_.try_emplace({canonical(each.domain), each.body.name, each.overload}, &each).second) {
      log.error({"function", each.body.name}, errc::redefinition, "it is defined twice");
    }
  }
}

imports callees::read_imports(std::span<const proto::opset> opsets) {
  imports result;
  for (const proto::opset& opset : opsets) {
    const place at{"opset", shown(opset.domain)};
    const standard_domain* const known = standard(opset.domain);
    if (known != nullptr && opset.version < 1) {
      log_->error(at, errc::unknown_version, say("versions start at 1, found ", opset.version));
    } else if (known != nullptr && opset.version > known->newest) {
      log_->warn(at, errc::unknown_version,
                 say("version ", opset.version, " is checked as ", known->newest, ", the newest that opsig knows"));
    }
    // Of several imports of one domain, ONNX binds the highest.
    int& version = result[canonical(opset.domain)];
    version = std::max(version, static_cast<int>(std::clamp<std::int64_t>(opset.version, 1, opsig::limits::version)));
  }
  return result;
}

int callees::version_of(std::string_view domain, const imports& local) const {
  for (const imports* const among : {&local, &of_model_}) {
    if (const auto found = among->find(canonical(domain)); found != among->end()) {
      return found->second;
    }
  }
  return 0;
}

const proto::function* callees::function_for(const proto::node& node) const {
  const auto found = functions_.find({canonical(node.domain), node.op_type, node.overload});
  return found == functions_.end() ? nullptr : found->second;
}

void callees::find(const proto::node& node, const imports& local, step& into) {
  if (!node.domain.empty() || !node.overload.empty() || !local.empty()) {
    return search(node, local, into);
  }
  const std::string_view name = node.op_type;
  const auto letter = [&](std::size_t at) { return std::size_t{static_cast<unsigned char>(name[at])}; };
  recent_op& recent = recent_[(letter(0) * 5 + letter(name.size() - 1) * 3 + name.size()) % recent_.size()];
  if (same_name(recent.op_type, name)) {
    into.op = recent.op;
    return;
  }
  search(node, local, into);
  if (into.op) {
    recent = {name, *into.op};
  }
}

void callees::search(const proto::node& node, const imports& local, step& into) {
  const int version = version_of(node.domain, local);
  const text name = op_name(node);
  // A dot would reach into another domain's namespace.
  if (standard(node.domain) != nullptr && node.overload.empty() && node.op_type.find('.') == std::string_view::npos) {
    if (const lookup found = builtin_.find(name, version)) {
      into.op = *found;
    }
  }
  if (!into.op) {
    into.function = function_for(node);
    if (into.function != nullptr) {
      return;
    }
    if (const lookup found = extra_.find(name, version)) {
      into.op = *found;
    }
  }
  if (!into.op) {
    report_unknown(node, name, version, into);
  } else if (const int since = into.op->deprecated_in(); since != 0 && since <= version) {
    const std::string_view advice = into.op->advice();
    warn_once(node, errc::unknown_version,
              say(name.view(), " is deprecated from version ", since, advice.empty() ? "" : "; ", advice));
  }
}

void callees::report_unknown(const proto::node& node, std::string_view name, int version, step& into) {
  const standard_domain* const known = standard(node.domain);
  const registry_view& searched = known != nullptr ? builtin_ : extra_;
  if (version == 0) {
    log_->error(node, errc::unknown_version, say("the model does not import the domain ", quote(shown(node.domain))));
    into.is_broken = true;
  } else if (known != nullptr ? version > known->newest : extra_.versions(name).empty()) {
    warn_once(node, errc::unknown_op,
              say("unknown op ", quote(name), ", so its results are unknown; a plugin given to --ops can declare it"));
  } else {
    const lookup missed = searched.find(name, version);
    log_->error(node, missed ? errc::unknown_op : missed.error().code(),
                missed ? say("unknown op ", quote(node.op_type), " with overload ", quote(node.overload),
                             " in the domain ", quote(shown(node.domain)))
                       : say(missed.error().message().view()));
    into.is_broken = true;
  }
}

void callees::warn_once(const proto::node& node, errc code, std::string_view message) {
  if (warned_.emplace(message).second) {
    log_->warn(node, code, message);
  }
}

}  // namespace opsig::onnx_tool

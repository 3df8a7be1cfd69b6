// Holds a decoded model to ONNX's IR document and to onnx.checker, in all that needs no inferred type.
#pragma once

#include <map>
#include <opsig/onnx/conformance/graphs.hpp>
#include <tuple>
#include <vector>

namespace opsig::inline v2::onnx::detail::models {
namespace conformance {

inline constexpr std::int64_t newest_ir_version = 13;

class model_check {
 public:
  model_check(const proto::model& model, const surroundings& around, findings& log)
      : model_(model), around_(around), log_(log), is_called_(model.functions.size()) {}

  void run() {
    check_header();
    const versions imports = read_imports(model_.opsets);
    shared_imports_ = imports;
    for (const proto::function& function : model_.functions) {
      functions_.try_emplace({plain_domain(function.domain), function.body.name, function.overload}, &function);
      for (const proto::opset& opset : function.opsets) {
        shared_imports_.try_emplace(opset.domain, opset.version);
      }
    }
    const context in{model_, around_, log_, imports};
    graph_check(in, [&](const proto::node& node) { note_call(node); }).check_graph(model_.main, nullptr);
    // The list grows as each function's own calls are found.
    for (std::size_t next = 0; next < called_.size(); ++next) {
      check_function(*called_[next], true);
    }
    for (std::size_t i = 0; i < model_.functions.size(); ++i) {
      if (!is_called_[i]) {
        check_function(model_.functions[i], false);
      }
    }
  }

 private:
  void check_header() {
    const std::int64_t version = model_.ir_version;
    if (version <= 0) {
      log_.deviation({}, errc::bad_file, "the model does not state its IR version");
    } else if (version > newest_ir_version) {
      log_.deviation({}, errc::unknown_version,
                     say("IR version ", version, " is read as ", newest_ir_version, ", the newest that opsig knows"));
    } else if (version < 3 && model_.states_opsets) {
      log_.deviation({}, errc::bad_file, say("imports need IR version 3, but the model has version ", version));
    } else if (version < 8 && !model_.functions.empty()) {
      log_.warn({}, errc::bad_file, say("functions need IR version 8, but the model has version ", version));
    }
    each_repeat(model_.metadata_keys, std::identity(), [&](std::string_view key) {
      log_.deviation({}, errc::redefinition, say("metadata_props has the key ", quote(key), " twice"));
    });
  }

  versions read_imports(std::span<const proto::opset> opsets) {
    versions result;
    for (const proto::opset& opset : opsets) {
      std::int64_t& version = result.try_emplace(opset.domain, opset.version).first->second;
      if (version != opset.version) {
        log_.warn({"opset", shown_domain(opset.domain)}, errc::unknown_version,
                  "it is imported at several versions; ONNX binds the highest, but some tools take the last");
        version = (std::max)(version, opset.version);
      }
    }
    return result;
  }

  void note_call(const proto::node& node) {
    if (functions_.empty()) {
      return;
    }
    const auto found = functions_.find({plain_domain(node.domain), node.op_type, node.overload});
    if (found == functions_.end()) {
      return;
    }
    const auto index = static_cast<std::size_t>(found->second - model_.functions.data());
    if (!is_called_[index]) {
      is_called_[index] = true;
      called_.push_back(found->second);
    }
  }

  void check_function(const proto::function& function, bool is_called) {
    const place at{"function", function.body.name};
    check_interface(function, at);
    const findings::inside in_function(log_, at);
    const versions imports = read_imports(function.opsets);
    const context in{model_, around_, log_, imports, &function, is_called};
    graph_check walk(in, [&](const proto::node& node) {
      if (is_called) {
        note_call(node);
      }
    });
    walk.check_body(function.body, nullptr);
    for (const proto::attribute& given : function.defaults) {
      check_attribute(in, {"attribute", given.name}, given, false);
      walk.check_subgraphs(given, nullptr);
    }
    for (const proto::node& node : function.body.nodes) {
      check_same_op(node, version_in(imports, node.domain), version_in(shared_imports_, node.domain));
    }
  }

  void check_interface(const proto::function& function, const place& at) {
    if (function.body.name.empty()) {
      log_.deviation(at, errc::bad_file, "a function must have a name");
    }
    if (!function.states_domain) {
      log_.deviation(at, errc::bad_file, "a function must state its domain");
    }
    each_repeat(function.body.outputs, &proto::value_info::name, [&](const proto::value_info& repeat) {
      log_.deviation(at, errc::redefinition, say("it returns ", quote(repeat.name), " twice, which ONNX forbids"));
    });
    each_repeat(function.attributes, std::identity(), [&](std::string_view name) {
      log_.deviation(at, errc::duplicate_attribute, say("it declares the attribute ", quote(name), " twice"));
    });
    for (const proto::attribute& given : function.defaults) {
      if (std::ranges::count(function.attributes, given.name) != 0) {
        log_.warn(at, errc::duplicate_attribute,
                  say("it declares the attribute ", quote(given.name), " both with and without a default"));
      }
    }
  }

  /// A runtime inlines a function, so the model's import must give each of its nodes the same op.
  void check_same_op(const proto::node& node, std::int64_t in_function, std::int64_t in_model) {
    if (in_function == 0 || in_function == in_model) {
      return;
    }
    const auto since = [&](std::int64_t version) {
      const std::optional<op_view> op = around_.find_op(node, version);
      return op ? op->since() : 0;
    };
    if (since(in_function) != since(in_model)) {
      log_.deviation(
          node, errc::unknown_version,
          say("the function imports version ", in_function, " of the domain ", quote(shown_domain(node.domain)),
              " and the model version ", in_model, ", but this op differs between them"));
    }
  }

  const proto::model& model_;
  const surroundings& around_;
  findings& log_;
  versions shared_imports_;  ///< the model's, or else those of the first function that imports the domain
  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, const proto::function*> functions_;
  std::vector<const proto::function*> called_;
  std::vector<bool> is_called_;
};

}  // namespace conformance

/// Throws check_abandoned.
inline void check_conformance(const proto::model& model, const conformance::surroundings& around, findings& log) {
  conformance::model_check(model, around, log).run();
}

}  // namespace opsig::inline v2::onnx::detail::models

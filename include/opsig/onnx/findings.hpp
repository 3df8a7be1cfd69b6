// Collects errors and warnings, each with the path of nodes, subgraphs and functions that leads to it.
#pragma once

#include <opsig/base/diagnostic.hpp>
#include <opsig/onnx/finding.hpp>
#include <opsig/onnx/limits.hpp>
#include <opsig/onnx/proto.hpp>
#include <opsig/onnx/wording.hpp>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

namespace opsig::inline v2::onnx::detail::models {

/// A node, or something else that has a name, such as the input 'x'.
struct place {
  place() = default;
  place(const proto::node& at) : node(&at) {}
  place(std::string_view what, std::string_view called) : noun(what), name(called) {}

  const proto::node* node = nullptr;
  std::string_view noun;
  std::string_view name;
};

/// Thrown once the last finding has said why the check cannot go on.
struct check_abandoned {};

class findings {
 public:
  findings() = default;
  /// A strict check holds the model to the specification.
  explicit findings(bool is_strict) : is_strict_(is_strict) {}

  /// While this lives, findings are said to be inside `outer`.
  class inside {
   public:
    inside(findings& all, const place& outer, bool never_runs = false) : all_(all), never_ran_(all.never_runs_) {
      all.path_.push_back(outer);
      all.never_runs_ = never_ran_ || never_runs;
    }
    inside(const inside&) = delete;
    inside& operator=(const inside&) = delete;
    ~inside() {
      all_.path_.pop_back();
      all_.never_runs_ = never_ran_;
    }

   private:
    findings& all_;
    bool never_ran_;
  };

  /// In a branch that never runs, this is only a warning.
  void error(const place& at, errc code, std::string_view message);
  /// The model departs from the specification, but its meaning is clear: an error only in a strict check.
  void deviation(const place& at, errc code, std::string_view message);
  void warn(const place& at, errc code, std::string_view message);
  /// A warning that some types rest on the file's word, which inference cannot confirm.
  void trust(const place& at, std::string_view message) { add_warning(at, "on_trust", message); }
  [[noreturn]] void abandon(errc code, std::string_view message);

  /// True once for each `subject`, for what a model may do at every node.
  [[nodiscard]] bool is_first(std::string_view subject) { return subjects_.emplace(subject).second; }
  [[nodiscard]] std::string path_to(const place& at, std::string (*spell)(const place&)) const;
  [[nodiscard]] bool is_strict() const { return is_strict_; }

  /// Counts repeats, and errors that became warnings, but no deviations.
  [[nodiscard]] std::size_t errors_met() const { return errors_met_; }
  [[nodiscard]] std::vector<finding> take() { return std::move(list_); }

 private:
  void add_error(const place& at, errc code, std::string_view message);
  void add_warning(const place& at, std::string_view code, std::string_view message);
  void add(bool is_error, const place& at, std::string_view code, std::string_view message);

  std::vector<finding> list_;
  std::unordered_set<std::string> seen_;
  std::unordered_set<std::string> subjects_;
  std::vector<place> path_;
  bool is_strict_ = false;
  bool never_runs_ = false;
  std::size_t errors_met_ = 0;
  std::size_t warnings_ = 0;
};

/// "node 'conv1'", or "node for 'y'" after its first result when it has no name.
inline std::string name_of(const place& at) {
  if (at.node == nullptr) {
    return at.noun.empty() ? "" : say(at.noun, ' ', quote(at.name));
  }
  const bool by_result = at.node->name.empty() && !at.node->outputs.empty();
  return by_result ? say("node for ", quote(at.node->outputs[0])) : say("node ", quote(at.node->name));
}

/// "node 'conv1' (Conv)".
inline std::string describe(const place& at) {
  if (at.node == nullptr) {
    return name_of(at);
  }
  const std::string op = say(quote(at.node->op_type));
  return say(name_of(at), " (", std::string_view(op).substr(1, op.size() - 2), ')');
}

inline std::string findings::path_to(const place& at, std::string (*spell)(const place&)) const {
  std::string path;
  for (const place& outer : path_) {
    path += spell(outer) + " > ";
  }
  return path + spell(at);
}

/// The call would be wrong whatever the sizes of its operands.
inline bool is_about_form(errc code) {
  using enum errc;
  return code == operand_count || code == result_count || code == region_count || code == unknown_attribute ||
         code == duplicate_attribute || code == missing_attribute || code == attribute_kind || code == type_mismatch;
}

inline void findings::error(const place& at, errc code, std::string_view message) {
  ++errors_met_;
  if (never_runs_ && !(is_strict_ && is_about_form(code))) {
    warn(at, code, say(message, "; this branch is never taken"));
  } else {
    add_error(at, code, message);
  }
}

inline void findings::deviation(const place& at, errc code, std::string_view message) {
  if (is_strict_) {
    add_error(at, code, message);
  } else {
    warn(at, code, message);
  }
}

inline void findings::add_error(const place& at, errc code, std::string_view message) {
  if (list_.size() - warnings_ == limits::findings) {
    abandon(errc::limit, say("the check stops after ", limits::findings, " errors"));
  } else {
    add(true, at, code_name(code), message);
  }
}

inline void findings::warn(const place& at, errc code, std::string_view message) {
  add_warning(at, code_name(code), message);
}

inline void findings::add_warning(const place& at, std::string_view code, std::string_view message) {
  if (warnings_ < limits::findings) {
    add(false, at, code, message);
  } else if (warnings_ == limits::findings) {
    add(false, {}, code_name(errc::limit), say("warnings after the first ", limits::findings, " are left out"));
  }
}

inline void findings::abandon(errc code, std::string_view message) {
  list_.push_back({true, std::string(code_name(code)), std::string(message), path_.empty() ? "" : describe(path_[0])});
  throw check_abandoned{};
}

inline void findings::add(bool is_error, const place& at, std::string_view code, std::string_view message) {
  std::string where = path_to(at, describe);
  // The body of a loop is checked until its types settle, and would repeat itself.
  if (seen_.insert(say(where, '\n', message)).second) {
    list_.push_back({is_error, std::string(code), std::string(message), std::move(where)});
    warnings_ += is_error ? 0 : 1;
  }
}

}  // namespace opsig::inline v2::onnx::detail::models

// Collects errors and warnings, each with the path of nodes, subgraphs and functions that leads to it.
#pragma once

#include <opsig/base/diagnostic.hpp>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "finding.hpp"
#include "model.hpp"

namespace opsig::onnx_tool {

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
  void warn(const place& at, errc code, std::string_view message);
  [[noreturn]] void abandon(errc code, std::string_view message);

  /// Counts repeats, and errors that became warnings.
  [[nodiscard]] std::size_t errors_met() const { return errors_met_; }
  [[nodiscard]] std::vector<finding> take() { return std::move(list_); }

 private:
  void add(bool is_error, const place& at, errc code, std::string_view message);

  std::vector<finding> list_;
  std::unordered_set<std::string> seen_;
  std::vector<place> path_;
  bool never_runs_ = false;
  std::size_t errors_met_ = 0;
  std::size_t warnings_ = 0;
};

}  // namespace opsig::onnx_tool

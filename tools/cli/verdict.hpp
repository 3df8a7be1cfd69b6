// What `check` and `fmt` find in one file, be it program text or an ONNX model.
#pragma once

#include <opsig/onnx/finding.hpp>
#include <opsig/registry_view.hpp>
#include <optional>
#include <string>
#include <vector>

#include "../support/stated_facts.hpp"
#include "commands.hpp"
#include "input.hpp"
#include "ops.hpp"

namespace opsig::cli {

struct problem {
  bool is_error = true;  // else a warning
  std::string code;
  std::string message;
  std::string where;
  std::string excerpt{};  // the source line and a caret, safe for a terminal
};

struct typed_value {
  std::string name;
  std::string type;
};

struct verdict {
  bool ok = true;
  std::string size;  // "12 calls"
  std::vector<problem> problems;
  std::vector<typed_value> values;
  std::vector<requirement> requirements;
  std::string canonical_text;  // empty if printing would lose something
};

enum class wanted { problems, values, canonical_text };

struct examination {
  wanted what;
  check_options options;
  tools::stated_facts stated{};

  // Adds an error for each symbol that was stated, but that the file's inputs lack.
  void check_symbols(std::span<const type> inputs, const input& file, verdict& found) const {
    for (std::string& sentence : stated.unknown_symbols(inputs)) {
      found.ok = false;
      found.problems.push_back({true, std::string(code_name(errc::unknown_name)), std::move(sentence), file.name()});
    }
  }
};

[[nodiscard]] bool is_model(const input& file);
// Throws `unusable` for a statement that is malformed, or contradicts another.
[[nodiscard]] tools::stated_facts facts_of(const check_options& options);
[[nodiscard]] verdict verdict_on(std::span<const onnx::finding> findings, const input& file);
// Of a model's external data; none for standard input.
[[nodiscard]] std::optional<std::string> folder_of(const std::string& path);
void report_problems(const verdict& found);

// As examine_program, with advice for a file that is no program.
[[nodiscard]] verdict examine_text(const input& file, const loaded_ops& ops, const examination& asked);
[[nodiscard]] verdict examine_program(const input& file, registry_view ops, const examination& asked);
[[nodiscard]] verdict examine_model(const input& file, const std::string& path, registry_view other_ops,
                                    const examination& asked);

}  // namespace opsig::cli

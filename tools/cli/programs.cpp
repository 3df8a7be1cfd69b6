// Checks and prints program text.
#include <opsig/text.hpp>
#include <unordered_map>

#include "ops.hpp"
#include "verdict.hpp"

namespace opsig::cli {
namespace {

// A name that is defined once is its own key. Others are "function.name", and after that "function.name#2".
class value_lister {
 public:
  explicit value_lister(const program& source) : program_(source) {
    for (const value_id next : source.values())
      if (is_listed(next)) ++definitions_[source.name_of(next)];
    for (const auto& [name, count] : definitions_)
      if (count == 1) keys_.emplace(name, 1);
    add_block({}, "");
  }

  std::vector<typed_value> values;

 private:
  [[nodiscard]] bool is_listed(value_id next) const {
    return !program_.name_of(next).empty() && program_.type_of(next) != detail::function_type;
  }

  void add_block(block_id block, const std::string& scope) {
    for (const value_id parameter : program_.parameters(block)) add(parameter, scope);
    for (const statement& next : program_.statements(block)) {
      if (next.kind == statement_kind::function) {
        add_block(next.regions[0], spelt(scope, program_.name_of(next.results[0]), '.'));
      } else {
        for (const block_id region : next.regions) add_block(region, scope);
      }
      for (const value_id result : next.results) add(result, scope);
    }
  }

  void add(value_id next, const std::string& scope) {
    if (!is_listed(next)) return;
    std::string key(program_.name_of(next));
    if (definitions_.at(key) != 1) {
      const std::string qualified = scope + key;
      key = qualified;
      while (!keys_.emplace(key, 1).second) {
        size_t& number = keys_.at(qualified);
        ++number;
        key = spelt(qualified, '#', number);
      }
    }
    values.push_back({std::move(key), spelt(program_.type_of(next).without_values())});
  }

  const program& program_;
  std::unordered_map<std::string_view, size_t> definitions_;
  std::unordered_map<std::string, size_t> keys_;  // each with the last number that was put after it
};

verdict verdict_of(const program_report& report, const input& file) {
  verdict found;
  found.ok = static_cast<bool>(report);
  found.size = spelt(detail::counted{report.call_count(), "call"});
  for (const source_error& error : report) {
    found.problems.push_back({true, std::string(code_name(error.code())), std::string(error.message().view()),
                              error.where() ? spelt(error.where()) : file.name()});
    if (!error.source_line().empty())
      found.problems.back().excerpt = spelt(error.source_line(), '\n', error.caret_line().view(), '\n');
  }
  if (report.omitted() != 0)
    found.problems.push_back(
        {true, "limit", spelt("and ", detail::counted{report.omitted(), "more error"}), file.name()});
  return found;
}

}  // namespace

verdict examine_program(const input& file, registry_view ops, const examination& asked) {
  const wanted what = asked.what;
  const parse_options options{.file = file.name(), .allow_unknown_ops = asked.options.allow_unknown_ops};
  if (what == wanted::problems) return verdict_of(check_program(file.text(), ops, options), file);
  const parsed_program parsed = parse_program(file.text(), ops, options);
  verdict found = verdict_of(parsed.report, file);
  if (what == wanted::values) found.values = value_lister(parsed.program).values;
  if (what == wanted::canonical_text && parsed.report.is_complete())
    found.canonical_text = print_program(parsed.program).view();
  return found;
}

}  // namespace opsig::cli

// Checks and prints program text.
#include <opsig/text.hpp>
#include <opsig/text/infer_program.hpp>
#include <unordered_map>

#include "ops.hpp"
#include "verdict.hpp"

namespace opsig::cli {
namespace {

// A name that is defined once is its own key. Others are "function.name", and after that "function.name#2".
class value_lister {
 public:
  value_lister(const program& source, std::vector<type> types) : program_(source), types_(std::move(types)) {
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
    values.push_back({std::move(key), spelt(types_[next.index].without_values())});
  }

  const program& program_;
  std::vector<type> types_;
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

std::vector<type> own_types(const program& source) {
  std::vector<type> types;
  for (const value_id next : source.values()) types.push_back(source.type_of(next));
  return types;
}

// Adds what only the whole of a valid program shows, and gives its types.
std::vector<type> infer_whole(const program& source, const input& file, const examination& asked, verdict& found) {
  facts known = asked.stated.known();
  inferred_program whole = infer_program(source, known);
  const auto past_limit = std::ranges::find(whole.errors, errc::limit, &diagnostic::code);
  if (past_limit != whole.errors.end()) {
    const std::string why = spelt("its calls are valid, but it is not inferred as a whole: ", past_limit->note());
    found.problems.push_back({!asked.stated.empty(), std::string(code_name(errc::limit)), why, file.name()});
    found.ok = asked.stated.empty();
    return own_types(source);
  }
  for (const diagnostic& error : whole.errors)
    found.problems.push_back({true, std::string(code_name(error.code())), spelt(error.note()), spelt(error.where())});
  found.ok = whole.errors.empty();
  found.requirements = std::move(whole.requirements);

  std::vector<type> inputs;
  for (const value_id next : whole.inputs) inputs.push_back(source.type_of(next));
  asked.check_symbols(inputs, file, found);
  if (!asked.options.fresh_symbols)
    for (type& next : whole.types) next = detail::without_fresh_symbols(next, whole.own_symbols);
  return std::move(whole.types);
}

}  // namespace

verdict examine_program(const input& file, registry_view ops, const examination& asked) {
  const parse_options options{.file = file.name(), .allow_unknown_ops = asked.options.allow_unknown_ops};
  const parsed_program parsed = parse_program(file.text(), ops, options);
  verdict found = verdict_of(parsed.report, file);
  if (asked.what == wanted::canonical_text) {
    if (parsed.report.is_complete()) found.canonical_text = print_program(parsed.program).view();
    return found;
  }
  std::vector<type> types = parsed ? infer_whole(parsed.program, file, asked, found) : own_types(parsed.program);
  if (asked.what == wanted::values) found.values = value_lister(parsed.program, std::move(types)).values;
  return found;
}

}  // namespace opsig::cli

#include "rows.hpp"

#include <algorithm>
#include <tuple>

namespace opsig::cli {
namespace {

bool is_rows(const pattern& condition) {
  return condition.kind() == pattern_kind::operation && condition.keyword() == "rows";
}

// Whether every operand that fits the pattern gives the variable a value.
bool binds(const pattern& part, std::string_view variable) {
  if (part.kind() == pattern_kind::type_var)
    return part.name() == variable && (part.keyword().empty() || part.keyword() == "like");
  if (part.kind() == pattern_kind::choice) return binds(part.part(1), variable) && binds(part.part(2), variable);
  if (part.kind() == pattern_kind::operation) return false;
  size_t binding = 0;
  for (size_t i = 0; i != part.part_count(); ++i) binding += binds(part.part(i), variable) ? 1 : 0;
  return part.kind() == pattern_kind::alternatives ? binding == part.part_count() : binding != 0;
}

bool is_given(const schema::op& op, std::string_view variable) {
  return std::any_of(op.inputs.begin(), op.inputs.end(), [&](const schema::field& input) {
    return input.min_count != 0 && binds(input.pattern.structure, variable);
  });
}

// A result may also use it by way of a promotion.
bool is_left_to_rows(const schema::op& op, std::string_view variable) {
  if (is_given(op, variable)) return false;
  const auto promotes_it = [&](const schema::field& other) {
    return std::find(other.promoted_from.begin(), other.promoted_from.end(), variable) != other.promoted_from.end();
  };
  return variables_in(op.outputs).contains(variable) ||
         std::any_of(op.type_vars.begin(), op.type_vars.end(), promotes_it);
}

struct row_column {
  size_t in_old = 0;
  size_t in_new = 0;
  bool is_given = false;
  bool is_result = false;
};

// Goes through the combinations one column at a time, keeping the rows of each side that fit so far.
class row_walk {
 public:
  row_walk(const pattern& was, const pattern& is, std::vector<row_column> columns)
      : was_(was), is_(is), columns_(std::move(columns)) {
    const auto others =
        std::partition(columns_.begin(), columns_.end(), [](const row_column& next) { return next.is_given; });
    given_count_ = static_cast<size_t>(others - columns_.begin());
  }

  rows_change run() && {
    visit(0, every_row(was_), every_row(is_));
    return found_;
  }

 private:
  using row_numbers = std::vector<size_t>;

  // Part 0 names the variables.
  static row_numbers every_row(const pattern& rows) {
    row_numbers all;
    for (size_t row = 1; row != rows.part_count(); ++row) all.push_back(row);
    return all;
  }
  static dtype_set cell(const pattern& rows, size_t row, size_t column) { return rows.part(row).part(column).dtypes(); }

  static row_numbers fitting(const pattern& rows, row_numbers among, size_t column, const dtype& element) {
    std::erase_if(among, [&](size_t row) { return !cell(rows, row, column).contains(element); });
    return among;
  }

  // Unknown unless the rows leave just one.
  static dtype agreed(const pattern& rows, const row_numbers& among, size_t column) {
    dtype_set all;
    for (const size_t row : among) all |= cell(rows, row, column);
    return all.members().size() == 1 ? all.members()[0] : dtype();
  }

  void compare_results(const row_numbers& old_rows, const row_numbers& new_rows) {
    for (const row_column& column : columns_) {
      const dtype settled = column.is_result ? agreed(was_, old_rows, column.in_old) : dtype();
      if (settled && settled != agreed(is_, new_rows, column.in_new)) found_ = rows_change::opens_results;
    }
  }

  // Those that the rows name, and one that stands for all others, which only `any` holds.
  [[nodiscard]] std::vector<dtype> elements_in(const row_column& column) const {
    std::vector<dtype> all{dtype::named("opsig.any_other")};
    const auto add = [&](const pattern& rows, size_t position) {
      for (const size_t row : every_row(rows))
        for (const dtype& member : cell(rows, row, position).members())
          if (std::find(all.begin(), all.end(), member) == all.end()) all.push_back(member);
    };
    add(was_, column.in_old);
    add(is_, column.in_new);
    return all;
  }

  void visit(size_t depth, const row_numbers& old_rows, const row_numbers& new_rows) {
    if (old_rows.empty() || found_ == rows_change::loses_some) return;
    if (new_rows.empty()) {
      found_ = rows_change::loses_some;
      return;
    }
    if (!seen_.emplace(depth, old_rows, new_rows).second) return;
    if (depth == given_count_) compare_results(old_rows, new_rows);
    if (depth == columns_.size()) return;
    const row_column& column = columns_[depth];
    for (const dtype& element : elements_in(column))
      visit(depth + 1, fitting(was_, old_rows, column.in_old, element), fitting(is_, new_rows, column.in_new, element));
  }

  pattern was_;
  pattern is_;
  std::vector<row_column> columns_;  // those that operands give come first
  size_t given_count_ = 0;
  std::set<std::tuple<size_t, row_numbers, row_numbers>> seen_;
  rows_change found_ = rows_change::keeps_all;
};

}  // namespace

rows_change compare_rows(const pattern& is, const pattern& was, const schema::op& before, const substitution& meaning) {
  if (!is_rows(is) || !is_rows(was)) return rows_change::unrelated;
  const pattern old_names = was.part(0);
  const pattern new_names = is.part(0);
  if (old_names.part_count() != new_names.part_count()) return rows_change::unrelated;
  std::vector<row_column> columns;
  for (size_t in_old = 0; in_old != old_names.part_count(); ++in_old) {
    const std::string_view name = old_names.part(in_old).name();
    size_t in_new = 0;
    while (in_new != new_names.part_count() && meaning.old_name(new_names.part(in_new).name()) != name) ++in_new;
    if (in_new == new_names.part_count()) return rows_change::unrelated;
    columns.push_back({in_old, in_new, is_given(before, name), is_left_to_rows(before, name)});
  }
  return row_walk(was, is, std::move(columns)).run();
}

bool settles_a_result(const pattern& condition, const schema::op& op) {
  if (!is_rows(condition)) return false;
  const pattern names = condition.part(0);
  for (size_t i = 0; i != names.part_count(); ++i)
    if (is_left_to_rows(op, names.part(i).name())) return true;
  return false;
}

}  // namespace opsig::cli

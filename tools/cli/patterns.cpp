#include "patterns.hpp"

#include <algorithm>
#include <opsig/type/dtype.hpp>

namespace opsig::cli {
namespace {

using parts = std::vector<std::string_view>;
constexpr size_t npos = std::string_view::npos;

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

// Names, numbers, sets such as f16|f32, custom types and strings are one token each; any other character is its own.
parts tokens_of(std::string_view text) {
  parts tokens;
  while (!text.empty()) {
    const auto word_at = [&](size_t i) { return i < text.size() && is_word_character(text[i]); };
    size_t size = 1;
    if (text[0] == '"') {
      while (size < text.size() && text[size] != '"') size += text[size] == '\\' ? 2 : 1;
      size = std::min(size + 1, text.size());
    } else if (word_at(0) || (text[0] == '!' && word_at(1))) {
      while (word_at(size) || (word_at(size + 1) && (text[size] == '.' || text[size] == '|'))) ++size;
    }
    tokens.push_back(text.substr(0, size));
    text.remove_prefix(size);
  }
  return tokens;
}

parts members_of(std::string_view set) {
  parts members;
  for (size_t begin = 0, end = 0; end != npos; begin = end + 1) {
    end = set.find('|', begin);
    members.push_back(set.substr(begin, end - begin));
  }
  return members;
}

std::string members_beyond(std::string_view set, std::string_view other) {
  const parts known = members_of(other);
  std::string out;
  for (const std::string_view member : members_of(set))
    if (std::find(known.begin(), known.end(), member) == known.end()) out.append(out.empty() ? "" : "|").append(member);
  return out;
}

bool is_set(std::string_view token) { return token == "any" || static_cast<bool>(dtype::named(members_of(token)[0])); }

// Splits outside brackets.
parts split(std::string_view text, std::string_view separator) {
  parts all;
  size_t begin = 0;
  int depth = 0;
  for (const std::string_view token : tokens_of(text)) {
    const auto at = static_cast<size_t>(token.data() - text.data());
    depth += token == "<" || token == "[" ? 1 : token == ">" || token == "]" ? -1 : 0;
    if (depth != 0 || at < begin || !text.substr(at).starts_with(separator)) continue;
    all.push_back(text.substr(begin, at - begin));
    begin = at + separator.size();
  }
  all.push_back(text.substr(begin));
  return all;
}

bool covers_shape(std::string_view wide, std::string_view narrow) {
  if (wide.empty() || wide == "[*]" || wide == narrow) return true;
  if (wide.size() < 2 || narrow.size() < 2) return false;
  const parts wide_dims = split(wide.substr(1, wide.size() - 2), ", ");
  const parts narrow_dims = split(narrow.substr(1, narrow.size() - 2), ", ");
  return std::equal(wide_dims.begin(), wide_dims.end(), narrow_dims.begin(), narrow_dims.end(), [](auto a, auto b) {
    return a == b || (a == "?" && !b.empty() && b != "..." && b[0] != '*' && !b.starts_with("into "));
  });
}

bool covers_within(std::string_view wide, std::string_view narrow, int depth);

// `element` is one member of the set that `narrow` starts with, or "" if it starts with none.
bool covers_one(std::string_view wide, std::string_view narrow, std::string_view element, int depth) {
  if (wide == narrow || wide == "any" || wide == "?") return true;
  const std::string_view head = wide.substr(0, wide.find_first_of("[<"));
  const std::string_view narrow_head = narrow.substr(0, narrow.find_first_of("[<"));
  const std::string_view rest = wide.substr(head.size());
  const std::string_view narrow_rest = narrow.substr(narrow_head.size());
  if (rest.starts_with('<')) {
    if (head != narrow_head || !narrow_rest.starts_with('<')) return false;
    const parts items = split(rest.substr(1, rest.size() - 2), ", ");
    const parts narrow_items = split(narrow_rest.substr(1, narrow_rest.size() - 2), ", ");
    return std::equal(items.begin(), items.end(), narrow_items.begin(), narrow_items.end(),
                      [&](auto a, auto b) { return covers_within(a, b, depth + 1); });
  }
  // Bare, `any` also stands for what is no tensor.
  if (narrow == "any" || narrow_rest.starts_with('<') || !covers_shape(rest, narrow_rest)) return false;
  const parts members = members_of(head);
  if (head == "any") return !element.empty() || !narrow_rest.empty();
  return head == narrow_head || std::find(members.begin(), members.end(), element) != members.end();
}

bool covers_within(std::string_view wide, std::string_view narrow, int depth) {
  if (wide == narrow || depth > 32) return wide == narrow;
  const parts choices = split(wide, " | ");
  for (const std::string_view alternative : split(narrow, " | ")) {
    const std::string_view head = alternative.substr(0, alternative.find('['));
    const bool has_set = alternative.find('<') == npos && is_set(head);
    for (const std::string_view element : has_set ? members_of(head) : parts{""})
      if (std::none_of(choices.begin(), choices.end(),
                       [&](std::string_view choice) { return covers_one(choice, alternative, element, depth); }))
        return false;
  }
  return true;
}

bool is_dimension(const schema::op& op, std::string_view token) {
  for (const schema::fields* kind : {&op.type_vars, &op.attrs})
    if (schema::find(*kind, token) != nullptr) return false;
  return token[0] >= 'A' && token[0] <= 'Z';
}

}  // namespace

bool covers(std::string_view wide, std::string_view narrow) { return covers_within(wide, narrow, 0); }

bool same_but_for_sets(std::string_view a, std::string_view b) {
  const parts left = tokens_of(a);
  const parts right = tokens_of(b);
  return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                    [](auto x, auto y) { return x == y || (is_set(x) && is_set(y)); });
}

std::string describe_difference(std::string_view was, std::string_view is) {
  const parts left = tokens_of(was);
  const parts right = tokens_of(is);
  const auto [old_set, new_set] = std::mismatch(left.begin(), left.end(), right.begin(), right.end());
  if (was == is || !same_but_for_sets(was, is) || old_set->find('|') == npos || *new_set == "any" ||
      !std::equal(old_set + 1, left.end(), new_set + 1))
    return "changed from " + std::string(was) + " to " + std::string(is);
  const std::string gained = members_beyond(*new_set, *old_set);
  const std::string lost = members_beyond(*old_set, *new_set);
  if (gained.empty() || lost.empty()) return lost.empty() ? "gains " + gained : "loses " + lost;
  return "gains " + gained + " and loses " + lost;
}

substitution::substitution(const schema::op& before, const schema::op& after) : before_(before), after_(after) {
  learn(before.inputs, after.inputs);
  // What no input gives can only have been renamed.
  const auto from_inputs = meanings_;
  learn(before.outputs, after.outputs);
  for (auto& [name, meaning] : meanings_) {
    const auto same_meaning = [&target = meaning](const auto& known) { return known.second == target; };
    const bool is_variable = schema::find(before.type_vars, meaning) != nullptr || is_dimension(before, meaning);
    if (!from_inputs.contains(name) &&
        (!is_variable || std::count_if(meanings_.begin(), meanings_.end(), same_meaning) > 1))
      meaning = name;
  }
}

void substitution::learn(const schema::fields& before, const schema::fields& after) {
  for (const schema::field& field : after) {
    const schema::field* old = schema::find(before, field.name);
    if (old == nullptr) continue;
    const parts was = tokens_of(old->pattern);
    const parts is = tokens_of(field.pattern);
    for (size_t i = 0; i < is.size() && i < was.size(); ++i) {
      const bool type_fits = schema::find(after_.type_vars, is[i]) != nullptr &&
                             (schema::find(before_.type_vars, was[i]) != nullptr || dtype::named(was[i]));
      const bool dimension_fits =
          is_dimension(after_, is[i]) && (is_dimension(before_, was[i]) || (was[i][0] >= '0' && was[i][0] <= '9'));
      if (type_fits || dimension_fits)
        meanings_.emplace(is[i], was[i]);
      else if (is[i] != was[i] && !(is_set(is[i]) && is_set(was[i])))
        break;
    }
  }
}

std::string substitution::applied_to(std::string_view new_pattern) const {
  std::string out;
  for (const std::string_view token : tokens_of(new_pattern)) {
    const auto found = meanings_.find(token);
    out += found == meanings_.end() ? token : found->second;
  }
  return out;
}

}  // namespace opsig::cli

#include "schema.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "export.hpp"

namespace opsig::cli::schema {
namespace {

using json = nlohmann::json;

// A value and the way to it, for messages. Members that it is not asked for are ignored, so the format can grow.
class node {
 public:
  node(const json& value, std::string place) : value_(value), place_(std::move(place)) {}

  [[noreturn]] void refuse(std::string_view why) const { throw unusable(spelt(place_, ' ', why)); }

  node operator[](const char* key) const {
    if (!value_.is_object()) refuse("is not an object");
    const auto found = value_.find(key);
    if (found == value_.end()) refuse(spelt("has no \"", key, '"'));
    return {*found, place_ + '.' + key};
  }
  // Exports of the first release lack the members that were added since.
  [[nodiscard]] bool has(const char* key) const { return value_.contains(key); }
  template <class Read>
  auto each(Read read) const {
    if (!value_.is_array()) refuse("is not an array");
    std::vector<std::invoke_result_t<Read, node>> all;
    for (const json& item : value_)
      all.push_back(std::invoke(read, node(item, place_ + '[' + std::to_string(all.size()) + ']')));
    return all;
  }

  [[nodiscard]] std::string string() const {
    if (!value_.is_string()) refuse("is not a string");
    return value_.get<std::string>();
  }
  [[nodiscard]] std::set<std::string> string_set() const {
    const std::vector<std::string> all = each(&node::string);
    return {all.begin(), all.end()};
  }
  [[nodiscard]] std::string one_of(std::string_view choices) const {
    std::string given = string();
    if (spelt(' ', choices, ',').find(' ' + given + ',') == std::string::npos) refuse(spelt("is none of ", choices));
    return given;
  }
  [[nodiscard]] long number() const {
    const double given = value_.is_number() ? value_.get<double>() : -1;
    if (given < 0 || given > INT32_MAX || given != std::floor(given)) refuse("is not a count or a version");
    return static_cast<long>(given);
  }
  [[nodiscard]] bool flag() const {
    if (!value_.is_boolean()) refuse("is not true or false");
    return value_.get<bool>();
  }
  // "" for null. Tools that rewrite JSON turn 1.0 into 1, so the two read alike.
  [[nodiscard]] std::string literal() const { return value_.is_null() ? "" : literal_of(value_, 0); }
  [[nodiscard]] std::vector<std::string> literals() const {
    return value_.is_array() ? each(&node::literal) : std::vector<std::string>{literal()};
  }

 private:
  [[nodiscard]] std::string literal_of(const json& value, int depth) const {
    if (value.is_object()) return node(value, place_)["text"].string();
    if (value.is_primitive()) {
      const std::string plain = value.dump();
      return value.is_number() && plain.ends_with(".0") ? plain.substr(0, plain.size() - 2) : plain;
    }
    if (depth == 2) refuse("nests more deeply than any attribute does");
    std::string items;
    for (const json& item : value) items += (items.empty() ? "" : ", ") + literal_of(item, depth + 1);
    return '[' + items + ']';
  }

  const json& value_;
  std::string place_;
};

field read_named(const node& from) {
  field made;
  made.name = from["name"].string();
  made.doc = from["doc"].string();
  return made;
}

field read_type_var(const node& from) {
  field made = read_named(from);
  made.pattern.text = from["pattern"].string();
  made.value_kind = from["whole"].flag() ? whole_types : "element types";
  made.promoted_from = from["promoted_from"].each(&node::string);
  return made;
}

field read_region(const node& from) {
  field made = read_named(from);
  made.arity = from["kind"].one_of("required, optional, variadic");
  made.min_count = from["min_count"].number();
  return made;
}

field read_successor(const node& from) {
  field made = read_region(from);
  made.forwards = from["forwards"].string();
  return made;
}

field read_typed(const node& from) {
  field made = read_region(from);
  made.pattern.text = from["pattern"].string();
  return made;
}

field read_input(const node& from) {
  field made = read_typed(from);
  if (from.has("needs")) made.needs = from["needs"].string_set();
  if (from.has("effects")) made.effects = from["effects"].string_set();
  return made;
}

field read_output(const node& from) {
  field made = read_typed(from);
  made.origin = from["origin"].one_of("fixed, inferred, supplied, partial");
  made.count.text = from["count"].string();
  made.in_place_of = from["in_place_of"].string();
  if (from.has("view_of")) made.view_of = from["view_of"].string();
  return made;
}

constraint read_constraint(const node& from) {
  constraint made{from["kind"].one_of("at_least, above, at_most, between, length, one_of"), from["value"].literals()};
  const size_t wanted = made.kind == "between" || made.kind == "length" ? 2 : 1;
  if (made.kind != "one_of" && made.values.size() != wanted)
    from["value"].refuse(spelt("does not have ", detail::counted{wanted, "number"}));
  return made;
}

field read_attr(const node& from) {
  field made = read_named(from);
  made.arity = from["required"].flag() ? "required" : "optional";
  made.value_kind = from["kind"].string();
  made.default_value = from["default"].literal();
  made.constraints = from["constraints"].each(read_constraint);
  return made;
}

op read_op(const node& from) {
  op made;
  made.name = from["name"].string();
  made.since = from["since"].number();
  made.deprecated_in = from["deprecated_in"].number();
  made.removed_in = from["removed_in"].number();
  made.aliases = from["aliases"].each(&node::string);
  made.doc = from["doc"].string();
  made.advice = from["advice"].string();
  made.traits = from["traits"].string_set();
  made.type_vars = from["type_vars"].each(read_type_var);
  made.inputs = from["inputs"].each(read_input);
  made.attrs = from["attrs"].each(read_attr);
  made.outputs = from["outputs"].each(read_output);
  made.regions = from["regions"].each(read_region);
  if (from.has("successors")) made.successors = from["successors"].each(read_successor);
  for (const std::string& condition : from["conditions"].each(&node::string)) made.conditions.push_back({condition});
  const auto read_note = [](const node& note) { return note["key"].string() + '\t' + note["value"].string(); };
  for (const std::string& note : from["notes"].each(read_note))
    if (!note.starts_with("lint\t")) made.notes.insert(note);
  add_structure(made);
  return made;
}

json parse(std::string_view text, const std::string& path) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) throw unusable(path + ": the file is empty");
  try {
    return json::parse(text);
  } catch (const json::exception& error) {
    const std::string_view what = error.what();
    const auto* syntax = dynamic_cast<const json::parse_error*>(&error);
    const bool truncated = syntax != nullptr && syntax->byte > text.size();
    throw unusable(spelt(path, truncated ? ": the JSON is truncated: " : ": it is neither a plugin nor valid JSON: ",
                         what.substr(what.find(' ') + 1, 200)));
  }
}

}  // namespace

const field* find(const fields& all, std::string_view name) {
  for (const field& next : all)
    if (next.name == name) return &next;
  return nullptr;
}

std::vector<op> read(std::string_view json_text, const std::string& path) {
  const json whole = parse(json_text, path);
  if (!whole.contains("format") || whole["format"] != schema_name)
    throw unusable(spelt(path, R"(: it is JSON, but not from opsig export: it lacks "format": ")", schema_name, '"'));
  const node root(whole, path + ": export");
  if (const long version = root["version"].number(); version != schema_version)
    throw unusable(
        spelt(path, ": its format has version ", version, ", and this opsig reads version ", schema_version));
  std::vector<op> ops = root["ops"].each(read_op);
  std::set<std::string> seen;
  for (const op& next : ops)
    if (const std::string identity = spelt(next.name, '@', next.since); !seen.insert(identity).second)
      throw unusable(spelt(path, ": it lists ", identity, " twice"));
  return ops;
}

}  // namespace opsig::cli::schema

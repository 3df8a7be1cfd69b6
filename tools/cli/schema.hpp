// A JSON export, read back: what `opsig diff` compares.
#pragma once

#include <memory>
#include <opsig/signature/pattern.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace opsig::inline v2 {
class op_table;
}

namespace opsig::cli::schema {

inline constexpr std::string_view whole_types = "whole types";

// It has no structure if this release cannot declare its op, as may happen with the export of a later one.
struct exported_pattern {
  std::string text;
  opsig::pattern structure{};
};

// Values are kept as their JSON text.
struct constraint {
  std::string kind;
  std::vector<std::string> values;
};

// One struct serves every kind of field; what a kind does not have is empty.
struct field {
  std::string name;
  std::string doc;
  std::string arity;  // "required", "optional" or "variadic"
  long min_count = 0;
  exported_pattern pattern;

  std::vector<std::string> promoted_from;

  std::set<std::string> needs;
  std::set<std::string> effects;

  std::string forwards;

  std::string value_kind;
  std::string default_value;
  std::vector<constraint> constraints;

  std::string origin;
  exported_pattern count;
  std::string in_place_of;
  std::string view_of;
};

using fields = std::vector<field>;

struct op {
  std::string name;
  long since = 1;
  long deprecated_in = 0;
  long removed_in = 0;
  std::vector<std::string> aliases;
  std::string doc;
  std::string advice;
  std::set<std::string> traits;
  fields type_vars;
  fields inputs;
  fields attrs;
  fields outputs;
  fields regions;
  fields successors;
  std::vector<exported_pattern> conditions;
  std::multiset<std::string> notes;       // without those of `opsig lint`, whose lines move
  std::shared_ptr<const op_table> table;  // holds the structure of its patterns
};

// Null if there is none.
[[nodiscard]] const field* find(const fields& all, std::string_view name);

void add_structure(op& exported);

// Throws `unusable`, with a message that starts with `path`.
[[nodiscard]] std::vector<op> read(std::string_view json_text, const std::string& path);

}  // namespace opsig::cli::schema

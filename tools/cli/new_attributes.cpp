#include "new_attributes.hpp"

#include <cstdlib>

#include "export.hpp"

namespace opsig::cli {
namespace {

truth known(bool holds) { return holds ? truth::yes : truth::no; }
truth negated(truth value) { return value == truth::maybe ? value : known(value == truth::no); }

truth either(truth a, truth b) {
  if (a == truth::yes || b == truth::yes) return truth::yes;
  return a == b ? a : truth::maybe;
}

}  // namespace

new_attributes::new_attributes(const schema::op& before, const schema::op& after) {
  for (const schema::field& attr : after.attrs)
    if (!attr.default_value.empty() && schema::find(before.attrs, attr.name) == nullptr) defaulted_.push_back(attr);
}

const schema::field* new_attributes::find(const pattern& use) const {
  if (use.kind() != pattern_kind::attribute || !use.keyword().empty()) return nullptr;
  return schema::find(defaulted_, use.name());
}

truth new_attributes::equals(const pattern& use, const pattern& literal) const {
  const schema::field* attr = find(use);
  if (attr == nullptr) return truth::maybe;
  const std::string& value = attr->default_value;
  // The export has a string as JSON, or as its canonical text if it is not UTF-8.
  if (literal.kind() == pattern_kind::string)
    return known(value == json_string(literal.name()) || value == spelt(literal));
  if (attr->value_kind == "int" && literal.kind() == pattern_kind::number) return known(value == spelt(literal));
  if (attr->value_kind != "float") return truth::maybe;
  const double number = std::strtod(value.c_str(), nullptr);
  if (literal.kind() == pattern_kind::floating) return known(number == literal.floating());
  return literal.kind() == pattern_kind::number ? known(number == static_cast<double>(literal.number())) : truth::maybe;
}

truth new_attributes::decide(const pattern& condition) const {
  if (const schema::field* attr = find(condition))
    return attr->value_kind == "bool" ? known(attr->default_value == "true") : truth::maybe;
  if (condition.kind() != pattern_kind::operation) return truth::maybe;
  const std::string_view how = condition.keyword();
  const pattern left = condition.part(0);
  const pattern right = condition.part(1);
  if (how == "||") return either(decide(left), decide(right));
  if (how == "&&") return negated(either(negated(decide(left)), negated(decide(right))));
  const truth equal = find(left) != nullptr ? equals(left, right) : equals(right, left);
  if (how == "==") return equal;
  return how == "!=" ? negated(equal) : truth::maybe;
}

pattern new_attributes::branch_taken(const pattern& is) const {
  const truth holds = is.keyword() == "if" ? decide(is.part(0)) : truth::maybe;
  if (holds == truth::maybe) return is;
  return branch_taken(is.part(holds == truth::yes ? 1 : 2));
}

}  // namespace opsig::cli

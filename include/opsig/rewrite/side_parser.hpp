// Reads one side of a rewrite into terms.
//
//   side       = {"use" dotted [versions]} {[targets "="] value} ["return" values]
//   targets    = name [":" pattern] {"," name [":" pattern]}
//   value      = single {"|" single}
//   single     = name | "none" | call | constant | "if" "(" expression "," value "," value ")"
//   call       = dotted [versions] ["?"] "(" list(value | "[" values "]" | name "=" attribute | "..." [name]) ")"
//   constant   = ("const" | element type) "(" attribute ")"
//   versions   = "@" integer [".." [integer]]
#pragma once

#include <opsig/rewrite/attr_parser.hpp>

namespace opsig::detail::rewriting {

class side_parser {
 public:
  constexpr side_parser(side_parse& state OPSIG_DETAIL_VIEWED, const registry_view& ops OPSIG_DETAIL_VIEWED)
      : p_(state), in_(state.in), rule_(state.rule), ops_(ops) {}

  // The root of the side.
  constexpr term_id parse() {
    while (accept_word("use")) parse_use();
    term_id root = no_term;
    while (root == no_term && !in_.failed() && !rule_.is_too_large) root = parse_statement();
    in_.accept(';');
    if (!in_.at_end()) in_.fail_expecting("the end of the side; name each statement but the last");
    for (const side_scope::local& next : p_.scope.locals)
      if (!is_used(next.statement)) p_.fail(errc::bad_declaration, "nothing uses ", named(next.name));
    return root;
  }

 private:
  struct targets {
    buffer<std::string_view, 4> names;
    buffer<std::string_view, 4> types;  // empty for a name without one
    bool has_types = false;
  };

  [[nodiscard]] constexpr bool is_left() const { return p_.which == side::left; }
  [[nodiscard]] constexpr bool is_used(term_id statement) const {
    for (const side_scope::local& next : p_.scope.locals)
      if (next.statement == statement && next.is_used) return true;
    return false;
  }
  constexpr bool accept_word(std::string_view word) {
    const size_t start = in_.position();
    if (in_.dotted_name() == word) return true;
    in_.move_to(start);
    return false;
  }
  constexpr bool accept_dots(size_t count) {
    in_.peek();
    for (size_t i = 0; i != count; ++i)
      if (in_.ahead(i) != '.') return false;
    in_.move_to(in_.position() + count);
    return true;
  }
  constexpr term_id wrap(term_kind kind, term_id first) { return rule_.add({.kind = kind, .first = first}); }

  constexpr void parse_use() {
    const std::string_view path = in_.dotted_name();
    if (path.empty()) in_.fail_expecting("a namespace");
    if (!in_.failed() && ops_.under(path).empty()) p_.fail(errc::unknown_op, "no op lies under ", named(path));
    p_.scope.add_use(path, parse_versions({}));
    in_.accept(';');
  }
  constexpr version_range parse_versions(const version_range& otherwise) {
    if (!in_.accept('@')) return otherwise;
    const int least = parse_version();
    if (!accept_dots(2)) return {least, least};
    return {least, is_digit(in_.ahead()) ? parse_version() : newest_version};
  }
  // Digit by digit, since the scanner would take "13." for a float.
  constexpr int parse_version() {
    int version = 0;
    for (; is_digit(in_.ahead()) && version <= limits::version; in_.move_to(in_.position() + 1))
      version = 10 * version + (in_.ahead() - '0');
    if (version < 1 || version > limits::version) in_.fail_expecting("a version from 1 to ", limits::version);
    return version;
  }

  // Gives the root if this statement ends the side.
  constexpr term_id parse_statement() {
    if (accept_word("return")) return parse_returned();
    const targets written = parse_targets();
    const buffer<std::string_view, 4>& names = written.names;
    const term_id value = parse_value();
    if (in_.failed() || rule_.is_too_large) return no_term;
    in_.accept(';');
    if (names.empty()) return value;
    if (in_.at_end()) return p_.fail(errc::syntax, "the side ends without a result; add 'return ", names[0], "'");
    if (names.size() > 1 && rule_.terms[value].kind != term_kind::call)
      return p_.fail(errc::result_count, "only a call has several results");
    if (written.has_types) declare_types(value, written);
    rule_.terms[value].name = rule_.keep(names[0]);
    rule_.terms[value].result_count = static_cast<uint8_t>(names.size());
    for (uint32_t i = 0; i != names.size(); ++i) define(names[i], value, i);
    return no_term;
  }
  constexpr term_id parse_returned() {
    sibling_list values;
    do {
      values.add(rule_, parse_value());
    } while (in_.accept(','));
    return wrap(term_kind::group, values.first());
  }
  // Empty, with the cursor where it was, unless "=" follows them.
  constexpr targets parse_targets() {
    const size_t start = in_.position();
    targets all;
    do {
      all.names.push_back(in_.identifier());
      const bool is_typed = in_.accept(':');
      all.types.push_back(is_typed ? take_declared_type(p_) : "");
      all.has_types = all.has_types || is_typed;
    } while (!all.names.back().empty() && all.names.size() != UINT8_MAX && in_.accept(','));
    if (!all.names.back().empty() && in_.accept('=')) return all;
    if (all.has_types) in_.fail_expecting("'=' after the type");
    in_.move_to(start);
    return {};
  }
  constexpr void declare_types(term_id statement, const targets& written) {
    if (is_left() || rule_.terms[statement].kind != term_kind::call) {
      p_.fail(errc::syntax, "only a call of .to takes a declared type; in .from, use .input or .output");
      return;
    }
    sibling_list types;
    for (const std::string_view pattern : written.types)
      types.add(rule_, pattern.empty() ? rule_.add({.kind = term_kind::absent}) : rule_.add_expression(pattern));
    rule_.terms[statement].types = types.first();
  }
  constexpr void define(std::string_view name, term_id statement, uint32_t position) {
    if (name == "_") return;
    const uint32_t input = p_.scope.field(field_kind::input, name);
    const bool is_known_input = input != no_field && is_left() && rule_.terms[statement].kind == term_kind::constant;
    if (is_known_input) {
      rule_.terms[statement].kind = term_kind::known_input;
      rule_.terms[statement].index = input;
    } else if (input != no_field || p_.scope.find_local(name) != nullptr) {
      p_.fail(errc::redefinition, named(name), " is defined twice");
    }
    p_.scope.locals.push_back({name, statement, position});
  }

  constexpr term_id parse_value() {
    if (!in_.enter()) return no_term;
    term_id value = parse_single();
    if (in_.peek() == '|') {
      sibling_list cases;
      cases.add(rule_, value);
      while (in_.accept('|')) cases.add(rule_, parse_single());
      value = is_left() ? wrap(term_kind::alternatives, cases.first())
                        : p_.fail(errc::syntax, "only .from has alternatives; choose with if(condition, a, b)");
    }
    in_.leave();
    return value;
  }
  constexpr term_id parse_single() {
    const std::string_view name = in_.dotted_name();
    if (name.empty()) in_.fail_expecting("a call or the name of a value");
    if (in_.failed()) return no_term;
    const char next = in_.ahead();
    if (next != '(' && next != '@' && next != '?') return parse_reference(name);
    if (name == "if") return parse_choice();
    if (name == "const") return parse_constant(no_term);
    if (const term_id element = parse_element(name); element != no_term) return parse_constant(element);
    return parse_call(name);
  }
  constexpr term_id parse_reference(std::string_view name) {
    if (name == "none") return rule_.add({.kind = term_kind::absent});
    if (side_scope::local* const local = p_.scope.find_local(name)) {
      local->is_used = true;
      return rule_.add({.kind = term_kind::result, .index = local->position, .first = local->statement});
    }
    if (const uint32_t input = p_.scope.field(field_kind::input, name); input != no_field)
      return rule_.add({.kind = term_kind::input, .index = input});
    if (name == "_" && is_left() && in_.at_end() && rule_.outline.term_count <= 1)
      return rule_.add({.kind = term_kind::any_call});
    return p_.fail(errc::unknown_name, "there is no value ", named(name), "; ",
                   p_.scope.advice_on(field_kind::input, name));
  }
  constexpr term_id parse_choice() {
    if (is_left()) return p_.fail(errc::syntax, "only .to has 'if'; write alternatives as a | b");
    in_.expect('(');
    sibling_list parts;
    parts.add(rule_, add_condition(take_argument(p_)));
    for (int branch = 0; branch != 2 && in_.expect(','); ++branch) parts.add(rule_, parse_value());
    in_.expect(')');
    return wrap(term_kind::choice, parts.first());
  }
  // The name of an input, or of an attribute that may be unset, asks whether it is there.
  constexpr term_id add_condition(std::string_view written) {
    if (const uint32_t input = p_.scope.field(field_kind::input, written); input != no_field)
      return rule_.add({.kind = term_kind::input, .index = input});
    if (p_.scope.may_be_unset(written))
      return rule_.add({.kind = term_kind::variable, .index = p_.scope.field(field_kind::attribute, written)});
    return rule_.add_expression(to_text('(', written, ')'));
  }

  // no_term if the name is no element type.
  constexpr term_id parse_element(std::string_view name) {
    if (p_.scope.field(field_kind::type_var, name) != no_field)
      return is_left() ? p_.fail(errc::syntax, "a constant of .from has any element type; write const(...)")
                       : rule_.add_expression(name);
    const size_t id = builtin_dtype_id(name.data(), name.size());
    if (id != 0 && p_.scope.family(name) == no_family) return add_literal(rule_, attribute(builtin_dtype(id)));
    const uint32_t attr = p_.scope.field(field_kind::attribute, name);
    if (attr == no_field || is_left() || p_.scope.family(name) != no_family) return no_term;
    return rule_.add({.kind = term_kind::variable, .index = attr});
  }
  constexpr term_id parse_constant(term_id element) {
    in_.expect('(');
    const term_id value = parse_attr_value(p_);
    in_.expect(')');
    return rule_.add({.kind = term_kind::constant, .first = value, .attrs = element});
  }

  constexpr term_id parse_call(std::string_view name) {
    term call{.kind = term_kind::call, .family = p_.scope.family(name)};
    if (call.family == no_family) {
      in_.fail_with(in_.position(), p_.scope.unknown_op(name));
      return no_term;
    }
    call.value = rule_.keep(ops_[call.family].name());
    call.versions = parse_versions(p_.scope.versions_of(call.family));
    resolve_version(call);
    const bool is_optional = in_.accept('?');
    in_.expect('(');
    sibling_list operands;
    sibling_list attrs;
    for (bool first = true; in_.next_item(')', first);) parse_argument(operands, attrs);
    call.first = operands.first();
    call.attrs = attrs.first();
    return is_optional ? add_optional(call) : rule_.add(call);
  }
  // The call gets the newest op of its range. On the left, the range then starts at the `since` of the oldest.
  constexpr void resolve_version(term& call) {
    const std::string_view name = ops_[call.family].name();
    if (call.versions.least == call.versions.most) {
      const lookup found = ops_.find(name, call.versions.most);
      if (!found) return in_.fail_with(in_.position(), found.error());
      call.index = static_cast<uint32_t>(found->id());
      if (is_left()) call.versions.least = found->since();
      return;
    }
    const op_range all = ops_.versions(name);
    size_t newest = 0;
    while (newest != all.size() && all[newest].since() > call.versions.most) ++newest;
    if (newest == all.size()) return in_.fail_with(in_.position(), ops_.find(name, call.versions.most).error());
    call.index = static_cast<uint32_t>(all[newest].id());
    if (const lookup oldest = ops_.find(name, call.versions.least); oldest && is_left())
      call.versions.least = oldest->since();
  }
  // op?(x, y) is op(x, y) | x.
  constexpr term_id add_optional(term call) {
    if (!is_left()) return p_.fail(errc::syntax, "only .from has optional calls; choose with if(condition, a, b)");
    if (call.first == no_term) return p_.fail(errc::operand_count, "an optional call needs an operand to stand for it");
    const term_id shared = call.first;
    call.first = rule_.add({.kind = term_kind::result, .first = shared, .next = rule_.terms[shared].next});
    rule_.terms[shared].next = no_term;
    call.next = wrap(term_kind::result, shared);
    return wrap(term_kind::alternatives, rule_.add(call));
  }

  constexpr void parse_argument(sibling_list& operands, sibling_list& attrs) {
    if (accept_dots(3)) return attrs.add(rule_, parse_rest());
    if (in_.accept('[')) {
      sibling_list members;
      for (bool first = true; in_.next_item(']', first);) members.add(rule_, parse_value());
      return operands.add(rule_, wrap(term_kind::group, members.first()));
    }
    const size_t start = in_.position();
    const std::string_view name = in_.identifier();
    if (name.empty() || !in_.accept('=')) {
      in_.move_to(start);
      return operands.add(rule_, parse_value());
    }
    const term_id value = parse_attr_value(p_);
    if (value != no_term) rule_.terms[value].name = rule_.keep(name);
    attrs.add(rule_, value);
  }
  constexpr term_id parse_rest() {
    const std::string_view name = in_.identifier();
    term rest{.kind = term_kind::rest, .name = rule_.keep(name)};
    if (is_left()) return rule_.add(rest);
    const rule_view left = rule_.view();
    for (term_id call = 1; call != rule_.outline.left_end; ++call) {
      const term_id own = left[call].kind == term_kind::call ? left.rest_of(call) : no_term;
      if (own == no_term || left.view(left[own].name) != name) continue;
      if (rest.first != no_term)
        return p_.fail(errc::redefinition, "several calls of .from have '...", name, "'; name them, as in '...rest'");
      rest.first = call;
    }
    if (rest.first == no_term) return p_.fail(errc::unknown_name, "no call of .from has '...", name, "'");
    return rule_.add(rest);
  }

  side_parse& p_;
  scanner& in_;
  rule_draft& rule_;
  const registry_view& ops_;
};

}  // namespace opsig::detail::rewriting

// The fluent builder. Each clause changes the definition in place and returns it.
#pragma once

#include <opsig/declare/declared_type.hpp>
#include <opsig/declare/pattern_arg.hpp>
#include <opsig/declare/rare_clauses.hpp>
#include <opsig/declare/typed_rule.hpp>
#include <opsig/type/attribute_conversion.hpp>
#include <opsig/type/enums.hpp>

namespace opsig::inline v2 {

namespace detail {
struct def_access;
}

// The definition of an op. Each member adds a clause and returns the definition, so that clauses chain.
class op_def {
  using chars = detail::chars;
  using placed_chars = detail::placed_chars;
  using pattern_arg = detail::pattern_arg;
  template <class Lambda>
  using typed_rule = detail::typed_rule<decltype(+Lambda())>;

  template <class... Options>
  constexpr op_def& with_options(const Options&... options) {
    (clauses_.add_option(options), ...);
    return *this;
  }
  // For the attribute just added: remembers a type of the user's, and limits an enum to its names.
  template <class T>
  constexpr op_def& declared_as() {
    if constexpr (detail::has_adapted_values<T>) detail::add_options_of_type<T>(clauses_);
    return *this;
  }
  // For the rule just added.
  template <class Lambda>
  constexpr op_def& asking_for() {
    typed_rule<Lambda>::add_options(clauses_);
    return *this;
  }
  template <class Trait>
  constexpr void add_trait(const Trait& one) {
    if constexpr (std::is_same_v<Trait, user_trait>)
      detail::add_user_trait(clauses_, one.name());
    else
      clauses_.traits |= static_cast<std::uint8_t>(trait{one});
  }

 public:
  // Starts a definition, as opsig::op does.
  constexpr explicit op_def(const chars& name, location where = location::current()) {
    clauses_.name = clauses_.keep(name);
    clauses_.set_place(where);
  }

  // A description for people. OPSIG_NO_DOCS leaves it out.
  constexpr op_def& doc(const chars& sentence) {
    if (!detail::keeps_docs) return *this;
    if (documented_ || clauses_.derived) clauses_.remove_extras(detail::extra_kind::doc);
    documented_ = true;
    clauses_.add_extra(detail::extra_kind::doc, {}, clauses_.keep(sentence));
    return *this;
  }
  // Free text under a key, for tools.
  constexpr op_def& note(const chars& key, const chars& value) {
    clauses_.add_extra(detail::extra_kind::note, clauses_.keep(key), clauses_.keep(value));
    return *this;
  }
  // What the op means in terms of others, as the right side of a rewrite. A rewriter that expands the op checks it.
  constexpr op_def& body(const chars& side) {
    clauses_.remove_extras(detail::extra_kind::note, detail::body_key);
    return note(detail::body_key, side);
  }
  // Adds traits, such as `pure`, or a user_trait.
  template <class... Traits>
  constexpr op_def& traits(Traits... more) {
    (add_trait(more), ...);
    return *this;
  }
  // One of each enum. An op that extends this one does not inherit it.
  template <class Enum>
    requires std::is_enum_v<Enum>
  constexpr op_def& opcode(Enum value) {
    detail::add_opcode(clauses_, detail::type_id<Enum>, static_cast<int64_t>(value));
    return *this;
  }

  // A set of element types makes a variable over element types; anything else, one over whole types.
  template <class... Options>
  constexpr op_def& type_var(const placed_chars& name, const pattern_arg& range, const Options&... options) {
    return add_typed(field_kind::type_var, arity::required, name, range).with_options(options...);
  }
  constexpr op_def& type_var(const placed_chars& name) {
    return add_typed(field_kind::type_var, arity::required, name, "any");
  }
  // Declares `name` as the common type of other element variables.
  constexpr op_def& promote(const placed_chars& name, array_view<std::string_view> sources,
                            promotion_function rule = &opsig::promote) {
    detail::add_promotion(clauses_, name, sources, rule);
    clauses_.place_last(name);
    return *this;
  }

  // The element types that may go together, a row for each. It declares the variables that are not yet declared.
  constexpr op_def& combinations(array_view<std::string_view> variables, detail::type_rows rows) {
    for (size_t column = 0; column != variables.size(); ++column)
      if (clauses_.find(field_kind::type_var, variables[column]) == clauses_.count)
        type_var(variables[column], detail::union_of_column(rows, column));
    return where(detail::rows_condition(variables, rows));
  }

  // These declare an input that takes one operand, at most one, or any number.
  template <class... Options>
  constexpr op_def& input(const placed_chars& name, const pattern_arg& pattern, const Options&... options) {
    return add_typed(field_kind::input, arity::required, name, pattern).with_options(options...);
  }
  template <class... Options>
  constexpr op_def& optional_input(const placed_chars& name, const pattern_arg& pattern, const Options&... options) {
    return add_typed(field_kind::input, arity::optional, name, pattern).with_options(options...);
  }
  template <class... Options>
  constexpr op_def& variadic_input(const placed_chars& name, const pattern_arg& pattern, const Options&... options) {
    return add_typed(field_kind::input, arity::variadic, name, pattern).with_options(options...);
  }
  // These declare an output that gives one result, at most one, or any number.
  template <class... Options>
  constexpr op_def& output(const placed_chars& name, const pattern_arg& pattern, const Options&... options) {
    return add_typed(field_kind::output, arity::required, name, pattern).with_options(options...);
  }
  template <class... Options>
  constexpr op_def& optional_output(const placed_chars& name, const pattern_arg& pattern, const Options&... options) {
    return add_typed(field_kind::output, arity::optional, name, pattern).with_options(options...);
  }
  template <class... Options>
  constexpr op_def& variadic_output(const placed_chars& name, const pattern_arg& pattern, const Options&... options) {
    return add_typed(field_kind::output, arity::variadic, name, pattern).with_options(options...);
  }

  // An attribute with a default. The kind is the default's, or T's: .attr<list<int>>("axes", {}).
  template <class... Options>
  constexpr op_def& attr(const placed_chars& name, const attribute& default_value, const Options&... options) {
    return add_attr(arity::optional, name, default_value.kind(), default_value).with_options(options...);
  }
  template <class T, class... Options>
    requires(attr_kind_of<T> != attr_kind::unset)
  constexpr op_def& attr(const placed_chars& name, const attribute& default_value, const Options&... options) {
    return add_defaulted(name, attr_kind_of<T>, default_value).with_options(options...).template declared_as<T>();
  }
  template <int = 0, detail::has_adapted_values T, class... Options>
  constexpr op_def& attr(const placed_chars& name, const T& default_value, const Options&... options) {
    return add_defaulted(name, attr_kind_of<T>, attribute(default_value))
        .with_options(options...)
        .template declared_as<T>();
  }
  // These declare an attribute without a default, which a call must give or may leave unset. The kind is a value or a
  // C++ type.
  template <class... Options>
  constexpr op_def& required_attr(const placed_chars& name, attr_kind kind, const Options&... options) {
    return add_attr(arity::required, name, kind, {}).with_options(options...);
  }
  template <class T, class... Options>
  constexpr op_def& required_attr(const placed_chars& name, const Options&... options) {
    return add_attr(arity::required, name, attr_kind_of<T>, {}).with_options(options...).template declared_as<T>();
  }
  template <class... Options>
  constexpr op_def& optional_attr(const placed_chars& name, attr_kind kind, const Options&... options) {
    return add_attr(arity::optional, name, kind, {}).with_options(options...);
  }
  template <class T, class... Options>
  constexpr op_def& optional_attr(const placed_chars& name, const Options&... options) {
    return add_attr(arity::optional, name, attr_kind_of<T>, {}).with_options(options...).template declared_as<T>();
  }

  // These declare a region that a call has once, at most once, or any number of times.
  template <class... Options>
  constexpr op_def& region(const placed_chars& name, const Options&... options) {
    return add_typed(field_kind::region, arity::required, name, "").with_options(options...);
  }
  template <class... Options>
  constexpr op_def& optional_region(const placed_chars& name, const Options&... options) {
    return add_typed(field_kind::region, arity::optional, name, "").with_options(options...);
  }
  template <class... Options>
  constexpr op_def& variadic_region(const placed_chars& name, const Options&... options) {
    return add_typed(field_kind::region, arity::variadic, name, "").with_options(options...);
  }

  // A block that the op may branch to, which makes it a terminator. The operands of the input `forwards` become the
  // block's arguments; those of a variadic successor go to its blocks in order.
  template <class... Options>
  constexpr op_def& successor(const placed_chars& name, const chars& forwards = "", const Options&... options) {
    return add_typed(field_kind::successor, arity::required, name, forwards).with_options(options...);
  }
  // The same for any number of blocks.
  template <class... Options>
  constexpr op_def& variadic_successor(const placed_chars& name, const chars& forwards = "",
                                       const Options&... options) {
    return add_typed(field_kind::successor, arity::variadic, name, forwards).with_options(options...);
  }

  // A condition on attributes and pattern variables. A call for which it is provably false is rejected.
  constexpr op_def& where(const placed_chars& condition) {
    clauses_.add_extra(detail::extra_kind::condition, {}, clauses_.keep(condition));
    clauses_.place_last(condition);
    return *this;
  }
  // These add a function that checks a call, or one that refines its results. Verifiers run after the inputs are
  // matched, and then the rules, each in the order written.
  constexpr op_def& verify(rule_function verifier) { return add_rule(detail::rule_kind::verify, verifier); }
  constexpr op_def& infer(rule_function rule) { return replace_inherited_rule(detail::rule_kind::infer, rule); }
  // Says through rule_context::entry() what a region takes. It is asked about each region before that is inferred.
  constexpr op_def& enter(rule_function rule) { return replace_inherited_rule(detail::rule_kind::enter, rule); }

  // These take a lambda, or as a template argument a function, whose further parameters are rule_args.
  template <detail::takes_rule_args Lambda>
    requires(!std::is_convertible_v<const Lambda&, rule_function>)
  constexpr op_def& verify(const Lambda& /*verifier*/) {
    return verify(&typed_rule<Lambda>::template run<Lambda>).template asking_for<Lambda>();
  }
  template <detail::takes_rule_args Lambda>
    requires(!std::is_convertible_v<const Lambda&, rule_function>)
  constexpr op_def& infer(const Lambda& /*rule*/) {
    return infer(&typed_rule<Lambda>::template run<Lambda>).template asking_for<Lambda>();
  }
  template <auto Function>
  constexpr op_def& verify() {
    return verify(detail::function_object<Function>());
  }
  template <auto Function>
  constexpr op_def& infer() {
    return infer(detail::function_object<Function>());
  }

  // Applies a helper that takes the definition, by value or by reference, and any further arguments.
  template <class Helper, class... Args>
  constexpr op_def& with(const Helper& helper, const Args&... args) {
    if constexpr (std::is_void_v<decltype(helper(*this, args...))>) {
      helper(*this, args...);
    } else {
      *this = helper(*this, args...);
    }
    return *this;
  }

  // The version at which this definition starts to hold; by default 1.
  constexpr op_def& since(int version) {
    clauses_.since = checked_version(version);
    return *this;
  }
  // From this version on the op is still found, but discouraged. The advice says what to use instead.
  constexpr op_def& deprecated_in(int version, const chars& advice = "") {
    return add_event(detail::extra_kind::deprecated, version, advice);
  }
  // From this version on a lookup no longer finds the op.
  constexpr op_def& removed_in(int version, const chars& advice = "") {
    return add_event(detail::extra_kind::removed, version, advice);
  }

  // Starts from another op's clauses, without its name, version, opcodes, deprecation or removal. Declaring an
  // inherited field again replaces it where it stands, and `.doc`, `.infer` and `.enter` replace the inherited ones.
  constexpr op_def& extends(const op_def& base) {
    clauses_.inherit(base.clauses_);
    return *this;
  }
  template <class Op>
  constexpr op_def& extends() {
    return extends(Op::def);
  }
  // Drops an inherited field.
  constexpr op_def& without(field_kind kind, const chars& name) {
    const std::string_view unwanted(name.at, name.size);
    const size_t removed = clauses_.remove_if(
        [&](const detail::clause& item) { return item.kind == kind && clauses_.view(item.name) == unwanted; });
    return removed == 0 ? fault(detail::clause_fault::nothing_to_drop, name) : *this;
  }
  // Drops every condition, verifier and rule.
  constexpr op_def& without_rules() {
    clauses_.remove_extras(detail::extra_kind::condition);
    clauses_.remove_if([](const detail::clause& item) { return item.kind == detail::rule_clause; });
    return *this;
  }
  // Moves the field just declared in front of an earlier one of its kind.
  constexpr op_def& before(const chars& name) {
    detail::move_last_before(clauses_, name);
    return *this;
  }

  // These only catch usual mistakes, which would otherwise end in a list of overloads.
  template <class T = void, class... Options>
    requires(std::is_same_v<Options, field_option> && ...)
  constexpr op_def& attr(const placed_chars& name, const Options&... /*options*/) {
    return misuse(
        text("attribute ") << detail::named({name.at, name.size})
                           << ": .attr needs a default; without one, use .required_attr<T> or .optional_attr<T>");
  }
  constexpr op_def& required_attr(const placed_chars& name, const field_option& /*option*/ = {}) {
    return required_attr(name, attr_kind::unset);
  }
  constexpr op_def& optional_attr(const placed_chars& name, const field_option& /*option*/ = {}) {
    return optional_attr(name, attr_kind::unset);
  }
  template <class Enum, class... Options>
    requires(std::is_enum_v<Enum> && !detail::adapted<Enum>)
  constexpr op_def& attr(const placed_chars& name, Enum /*default_value*/, const Options&... /*options*/) {
    return misuse(text("attribute ") << detail::named({name.at, name.size}) << ": name the enumerators of "
                                     << detail::type_name<Enum>() << " with OPSIG_ENUM, in the enum's namespace");
  }
  template <class Function>
    requires(!std::is_convertible_v<const Function&, rule_function> && !detail::takes_rule_args<Function>)
  constexpr op_def& verify(const Function& /*other*/) {
    if (detail::is_function_with_args<Function>)
      return misuse("write .verify<function>() for a function that takes rule_args");
    return misuse(".verify takes a void(opsig::rule_context&) without captures; reject a call with call.fail(...)");
  }
  template <class Function>
    requires(!std::is_convertible_v<const Function&, rule_function> && !detail::takes_rule_args<Function>)
  constexpr op_def& infer(const Function& /*other*/) {
    if (detail::is_function_with_args<Function>)
      return misuse("write .infer<function>() for a function that takes rule_args");
    return misuse(
        ".infer takes a void(opsig::rule_context&) without captures; answer with call.set_shape or call.set_result");
  }

 private:
  friend struct detail::def_access;

  constexpr op_def& fault(detail::clause_fault what, const chars& culprit) {
    clauses_.note_fault(what, clauses_.keep(culprit));
    return *this;
  }
  constexpr op_def& misuse(std::string_view sentence) { return fault(detail::clause_fault::misuse, sentence); }

  constexpr op_def& add_typed(field_kind kind, arity how, const placed_chars& name, const pattern_arg& pattern) {
    // The usual clause, in as few steps of constant evaluation as will do.
    detail::clause_list& all = clauses_;
    if (OPSIG_DETAIL_AT_COMPILE_TIME() && name.lasting && pattern.text.lasting && !all.derived &&
        all.count != limits::clauses) {
      all.last = all.count++;
      all.items[all.last] = {kind,
                             std::uint8_t(how),
                             detail::body_kind::text,
                             {},
                             {name.at, 0, static_cast<std::uint32_t>(name.size)},
                             {pattern.text.at, 0, static_cast<std::uint32_t>(pattern.text.size)},
                             0,
                             0,
                             false,
                             name.line,
                             name.file};
      return *this;
    }
    const detail::piece who = clauses_.keep(name);
    const bool is_variable = kind == field_kind::type_var;
    const bool ranges_over_types = is_variable && pattern.form == pattern_arg::whole;
    const int flags = int(how) | (ranges_over_types ? detail::whole_flag : 0);
    const auto form = pattern.form == pattern_arg::written ? detail::body_kind::text : detail::body_kind::code;
    const detail::piece body = detail::keep_pattern(clauses_, pattern, !is_variable, who);
    clauses_.add(detail::new_clause(kind, flags, form, who, body));
    clauses_.place_last(name);
    return *this;
  }
  constexpr op_def& add_attr(arity how, const placed_chars& name, attr_kind kind, attr_view default_value) {
    const std::string_view encoding = detail::encoding_of(default_value);
    const detail::piece who = clauses_.keep(name);
    const detail::piece body = clauses_.copy(encoding.data(), encoding.size());
    clauses_.add(detail::new_clause(field_kind::attribute, int(how), detail::body_kind::code, who, body, kind));
    clauses_.place_last(name);
    return *this;
  }
  // `{}` is the kind's empty value. A default of another kind is kept as it is, for the op compiler to refuse.
  constexpr op_def& add_defaulted(const placed_chars& name, attr_kind kind, attr_view value) {
    if (!value) return add_attr(arity::optional, name, kind, detail::empty_value(kind));
    if (!detail::serves_as(value, kind)) return add_attr(arity::optional, name, kind, value);
    return add_attr(arity::optional, name, kind, detail::converted(value, kind));
  }
  constexpr op_def& add_rule(detail::rule_kind kind, rule_function function) {
    clauses_.add_rule({kind, 0, function, nullptr, nullptr});
    return *this;
  }
  constexpr op_def& replace_inherited_rule(detail::rule_kind kind, rule_function function) {
    if (clauses_.derived)
      clauses_.remove_if([&](const detail::clause& item) {
        return item.inherited && item.kind == detail::rule_clause && clauses_.rules[item.rule].kind == kind;
      });
    return add_rule(kind, function);
  }
  constexpr int checked_version(int version) {
    if (version < 1 || version > limits::version) fault(detail::clause_fault::bad_version, text() << version);
    return version;
  }
  constexpr op_def& add_event(detail::extra_kind kind, int version, const chars& advice) {
    char number[2]{};
    detail::store16(number, static_cast<size_t>(checked_version(version)));
    clauses_.remove_extras(kind);
    clauses_.add_extra(kind, {}, clauses_.keep(text({number, 2}) << std::string_view(advice.at, advice.size)));
    return *this;
  }

  bool documented_ = false;
  detail::clause_list clauses_;
};

// Starts the definition of an op: `static constexpr auto def = opsig::op("ns.name").input(...)...`.
constexpr op_def op(const detail::chars& name, location where = location::current()) { return op_def(name, where); }

// An op is any type with such a `def`.
template <class T>
concept op_type = std::is_same_v<decltype(T::def), const op_def>;

namespace detail {
struct def_access {
  static constexpr const clause_list& clauses(const op_def& def) { return def.clauses_; }
  static constexpr clause_list& clauses(op_def& def) { return def.clauses_; }
};
}  // namespace detail

}  // namespace opsig::inline v2

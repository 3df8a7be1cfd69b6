// Validates the C view of an op and declares the op again from it.
#pragma once

#include <opsig/abi/reader.hpp>
#include <opsig/abi/write_op.hpp>
#include <opsig/declare/element_parser.hpp>
#include <opsig/declare/op_def.hpp>
#include <vector>

namespace opsig::detail::abi {

// What the builder checks, such as names and patterns, is left to it.
class op_reader {
 public:
  op_reader(reader& in OPSIG_DETAIL_VIEWED, op_def& def OPSIG_DETAIL_VIEWED)
      : in_(in), def_(def), clauses_(def_access::clauses(def)) {}

  // Gives the origin of each output.
  std::vector<origin> read(const opsig_op& view) && {
    const opsig_op op = with_all_members(view);
    def_.since(op.since).traits(static_cast<trait>(op.traits & known_traits));
    for (const char* name : in_.array(op.user_traits, op.user_trait_count, "traits"))
      add_user_trait(in_.string(name, "the name of a trait"));
    if (const auto doc = in_.string(op.doc, "its doc"); !doc.empty()) def_.doc(doc);
    if (op.deprecated_in != 0) def_.deprecated_in(op.deprecated_in, in_.string(op.advice, "its advice"));
    if (op.removed_in != 0) def_.removed_in(op.removed_in, in_.string(op.advice, "its advice"));
    for (const auto* field : in_.structs(op.type_vars, op.type_var_count, "type variables")) add(*field);
    for (const auto* field : in_.structs(op.inputs, op.input_count, "inputs")) add(with_all_members(*field));
    for (const auto* field : in_.structs(op.attrs, op.attr_count, "attributes")) add(*field);
    for (const auto* field : in_.structs(op.outputs, op.output_count, "outputs")) add(with_all_members(*field));
    for (const auto* field : in_.structs(op.regions, op.region_count, "regions")) add(*field);
    for (const auto* field : in_.structs(op.successors, op.successor_count, "successors")) add(*field);
    for (const char* condition : in_.array(op.conditions, op.condition_count, "conditions"))
      def_.where(in_.string(condition, "a condition"));
    for (const auto* next : in_.structs(op.notes, op.note_count, "notes"))
      def_.note(in_.string(next->key, "the key of a note"), in_.string(next->value, "the value of a note"));
    return std::move(origins_);
  }

 private:
  // Bits that a later version added are ignored.
  static constexpr uint32_t known_effects = OPSIG_TRAIT_READS | OPSIG_TRAIT_WRITES;
  static constexpr uint32_t known_traits = trait_mask | uint32_t{OPSIG_TRAIT_TERMINATOR};

  std::string_view pattern_of(const char* spelling) { return in_.string(spelling, "a pattern"); }

  // Empty unless the text is nothing but a set.
  static dtype_set members_of(const char* set) {
    text ignored;
    pattern_cursor in{set, set, ignored};
    uint64_t builtin_types = 0;
    dtype_set own_types;
    do {
      if (!add_set_member(in, in.next_identifier(), builtin_types, own_types)) return {};
    } while (in.accept('|'));
    if (in.failed || in.peek() != '\0') return {};
    return set_access::make(builtin_types) | own_types;
  }

  void add_user_trait(std::string_view name) {
    if (name.size() > user_trait::max_name)
      return in_.refuse("the name of a trait has more than ", user_trait::max_name, " characters");
    def_.traits(user_trait(name));
  }

  template <class Field>
  void describe(const Field& field) {
    if (const auto doc = in_.string(field.doc, "the doc of a field"); !doc.empty()) clauses_.add_option(dsl::doc(doc));
  }
  // Inputs and outputs number their kinds differently, but for the required one.
  static arity arity_of(int32_t kind, int32_t variadic_kind) {
    if (kind == OPSIG_INPUT_REQUIRED) return arity::required;
    return kind == variadic_kind ? arity::variadic : arity::optional;
  }
  // For a field that was added as a required one.
  template <class Field>
  void set_arity(const Field& field, std::string_view noun, int32_t variadic_kind) {
    if (field.kind < 0 || field.kind > 2)
      return in_.refuse(noun, ' ', named(in_.string(field.name, "a name")), " has the unknown kind ", field.kind);
    const arity how = arity_of(field.kind, variadic_kind);
    clauses_.items[clauses_.last].flags |= static_cast<uint8_t>(how);
    if (how == arity::variadic && field.min_count != 0)
      clauses_.add_option(dsl::min_count(static_cast<int64_t>(field.min_count)));
    describe(field);
  }

  void add(const opsig_type_var& field) {
    const std::string_view name = in_.string(field.name, "the name of a type variable");
    const std::string_view range = pattern_of(field.pattern);
    std::vector<std::string_view> sources;
    for (const char* source : in_.array(field.promoted_from, field.promoted_from_count, "promoted variables"))
      sources.push_back(in_.string(source, "a promoted variable"));
    // As text, a bare set would declare a variable over element types.
    const dtype_set elements = field.is_whole != 0 && in_.ok() ? members_of(field.pattern) : dtype_set();
    if (!sources.empty())
      def_.promote(name, sources);
    else if (!elements.empty())
      def_.type_var(name, dsl::tensor_of(elements));
    else if (field.is_whole != 0 && range == "?")
      def_.type_var(name, dsl::any_type);
    else
      def_.type_var(name, range);
    describe(field);
  }

  void add(const opsig_input& field) {
    def_.input(in_.string(field.name, "the name of an input"), pattern_of(field.pattern));
    set_arity(field, "input", OPSIG_INPUT_VARIADIC);
    for (const char* property : in_.array(field.needs, field.need_count, "needed properties"))
      clauses_.add_option(dsl::needs(in_.string(property, "a needed property")));
    if (const uint32_t effects = field.effects & known_effects; effects != 0)
      clauses_.add_option(static_cast<trait>(effects));
  }

  void add(const opsig_region& field) {
    def_.region(in_.string(field.name, "the name of a region"));
    set_arity(field, "region", OPSIG_INPUT_VARIADIC);
  }

  void add(const opsig_successor& field) {
    const std::string_view name = in_.string(field.name, "the name of a successor");
    if (field.kind == OPSIG_INPUT_OPTIONAL) return in_.refuse("successor ", named(name), " cannot be optional");
    def_.successor(name, in_.string(field.forwards, "what a successor forwards"));
    set_arity(field, "successor", OPSIG_INPUT_VARIADIC);
  }

  void add(const opsig_output& field) {
    const std::string_view name = in_.string(field.name, "the name of an output");
    def_.output(name, pattern_of(field.pattern));
    set_arity(field, "output", OPSIG_OUTPUT_VARIADIC);
    if (field.origin < OPSIG_ORIGIN_FIXED || field.origin > OPSIG_ORIGIN_PARTIAL)
      return in_.refuse("output ", named(name), " has the unknown origin ", field.origin);
    origins_.push_back(static_cast<origin>(field.origin));
    if (field.origin == OPSIG_ORIGIN_SUPPLIED) clauses_.add_option(dsl::from_caller);
    if (field.origin == OPSIG_ORIGIN_PARTIAL) clauses_.add_option(dsl::partial);
    if (const auto count = in_.string(field.count, "the count of an output"); !count.empty())
      clauses_.add_option(dsl::times(count));
    if (const auto input = in_.string(field.in_place_of, "in_place_of"); !input.empty())
      clauses_.add_option(dsl::in_place_of(input));
    if (field.view_of != nullptr && *field.view_of != '\0') clauses_.add_option(dsl::view_of(field.view_of));
  }

  void add(const opsig_attr& field) {
    const std::string_view name = in_.string(field.name, "the name of an attribute");
    if (!is_attr_kind(field.kind)) return in_.refuse("attribute ", named(name), " has the unknown kind ", field.kind);
    const auto kind = static_cast<attr_kind>(field.kind);
    if (const auto spelt = in_.string(field.type, "the type of an attribute"); vt_name(kind) != spelt)
      return in_.refuse("attribute ", named(name), " has the type ", named(spelt), ", but its kind is ",
                        vt_name(kind).view());
    if (field.is_required != 0) {
      def_.required_attr(name, kind);
    } else if (field.default_value == nullptr) {
      def_.optional_attr(name, kind);
    } else if (in_.check(field.default_value, "a default")) {
      if (field.default_value->kind != field.kind)
        return in_.refuse("the default of attribute ", named(name), " is not of its kind");
      def_.attr(name, in_.value(*field.default_value));
    }
    describe(field);
    for (const auto* limit : in_.structs(field.constraints, field.constraint_count, "constraints")) add(*limit);
  }

  void add(const opsig_constraint& limit) {
    const std::string_view name = in_.string(limit.kind, "the kind of a constraint");
    if (!in_.check(limit.value, "the value of a constraint")) return;
    int tag = static_cast<int>(option_tag::at_least);
    for (const char* known : constraint_names) {
      if (name == known) return clauses_.add_option({static_cast<option_tag>(tag), in_.value(*limit.value)});
      ++tag;
    }
    in_.refuse("a constraint has the unknown kind ", named(name));
  }

  reader& in_;
  op_def& def_;
  clause_list& clauses_;
  std::vector<origin> origins_;
};

}  // namespace opsig::detail::abi

// Gives the patterns of an exported op their structure, by declaring the op again.
#include <opsig/runtime.hpp>

#include "schema.hpp"

namespace opsig::cli::schema {
namespace {

// Null if the builder refuses the definition.
std::shared_ptr<const op_table> table_of(const op_def& def) {
  const auto table = std::make_shared<op_table>();
  if (!table->add(op_batch().add(def))) return nullptr;
  return table;
}

std::unique_ptr<op_def> blank_op() { return std::make_unique<op_def>("exported"); }

attr_kind kind_named(std::string_view name) {
  using enum attr_kind;
  for (const attr_kind kind : {boolean, integer, floating, string, dtype, type, bytes, tensor, map, booleans, integers,
                               floats, strings, dtypes, types, byte_strings, tensors, maps, integer_lists})
    if (kind_name(kind) == name) return kind;
  // No pattern of this release can use a kind that it does not know, so any other will do.
  return map;
}

// The set that a range is, or an empty one if it is something else.
dtype_set as_bare_set(const std::string& range) {
  const auto table = table_of(blank_op()->type_var("T", range));
  return table ? table->view()[0].type_vars()[0].dtypes() : dtype_set();
}

void add_type_var(op_def& def, const field& variable) {
  const std::vector<std::string_view> sources(variable.promoted_from.begin(), variable.promoted_from.end());
  // Tensors of any shape print as their bare set, which would declare a variable over element types.
  const dtype_set elements = variable.value_kind == whole_types ? as_bare_set(variable.pattern.text) : dtype_set();
  if (!sources.empty()) {
    def.promote(variable.name, sources);
  } else if (!elements.empty()) {
    def.type_var(variable.name, dsl::tensor_of(elements));
  } else {
    def.type_var(variable.name, variable.pattern.text);
  }
}

void add_input(op_def& def, const field& input) {
  if (input.arity == "variadic") {
    def.variadic_input(input.name, input.pattern.text);
  } else if (input.arity == "optional") {
    def.optional_input(input.name, input.pattern.text);
  } else {
    def.input(input.name, input.pattern.text);
  }
}

// The op's rules are not here, so whatever they settled is left open.
void add_output(op_def& def, const field& output) {
  const field_option& origin = output.origin == "supplied" ? dsl::from_caller : dsl::partial;
  if (!output.count.text.empty()) {
    def.variadic_output(output.name, output.pattern.text, origin, dsl::times(output.count.text));
  } else if (output.arity == "variadic") {
    def.variadic_output(output.name, output.pattern.text, origin);
  } else if (output.arity == "optional") {
    def.optional_output(output.name, output.pattern.text, origin);
  } else {
    def.output(output.name, output.pattern.text, origin);
  }
}

}  // namespace

void add_structure(op& exported) {
  const auto def = blank_op();
  for (const field& variable : exported.type_vars) add_type_var(*def, variable);
  for (const field& input : exported.inputs) add_input(*def, input);
  for (const field& attr : exported.attrs) def->optional_attr(attr.name, kind_named(attr.value_kind));
  for (const field& output : exported.outputs) add_output(*def, output);
  for (const exported_pattern& condition : exported.conditions) def->where(condition.text);
  exported.table = table_of(*def);
  if (!exported.table) return;

  const signature declared = exported.table->view()[0];
  for (const type_var_field variable : declared.type_vars())
    exported.type_vars[variable.index()].pattern.structure = variable.pattern();
  for (const input_field input : declared.inputs()) exported.inputs[input.index()].pattern.structure = input.pattern();
  for (const output_field output : declared.outputs()) {
    exported.outputs[output.index()].pattern.structure = output.pattern();
    exported.outputs[output.index()].count.structure = output.count();
  }
  const auto conditions = declared.conditions();
  for (size_t i = 0; i != conditions.size(); ++i) exported.conditions[i].structure = conditions[i];
}

}  // namespace opsig::cli::schema

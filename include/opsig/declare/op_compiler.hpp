// Checks a definition and turns it into a record. The same code serves declarations and ops made at run time.
#pragma once

#include <opsig/declare/field_order.hpp>
#include <opsig/declare/field_writer.hpp>
#include <opsig/declare/op_def.hpp>
#include <opsig/declare/plain_fields.hpp>
#include <opsig/declare/rule_checks.hpp>
#include <opsig/signature/signature.hpp>

namespace opsig::detail {

// The sentence for what the builder could only remember.
OPSIG_DETAIL_COLD constexpr bool reject_fault(op_draft& op) {
  const std::string_view culprit = op.def.view(op.def.culprit);
  switch (op.def.fault) {
    case clause_fault::too_many:
      return op.reject(text("an op has at most ") << limits::clauses << " clauses; split it");
    case clause_fault::too_large:
      return op.reject_size();
    case clause_fault::too_many_rules:
      return op.reject(text("an op has at most ") << max_rules << " rules, verifiers and promotions; merge some");
    case clause_fault::nothing_to_drop:
      return op.reject(text(".without finds no such field as ") << named(culprit) << "; check its name and kind");
    case clause_fault::nothing_to_precede:
      return op.reject(text(".before finds no earlier field ") << named(culprit) << " of the kind just declared");
    case clause_fault::bad_version:
      return op.reject(text("version ") << culprit << " is out of range; use 1 to " << limits::version);
    case clause_fault::bad_set:
      return op.reject(text("the set of ")
                       << named(culprit)
                       << " is empty, has an unknown element type or one with two sizes, or has more than "
                       << dtype_set::max_user_types << " of a user's own; " << user_dtype_advice);
    default:
      return op.reject(culprit);
  }
}

// Of a clause that is no field.
constexpr std::string_view clause_name(const clause& extra) {
  if (extra.is_extra(extra_kind::doc)) return ".doc";
  if (extra.is_extra(extra_kind::note)) return ".note";
  if (extra.is_extra(extra_kind::user_trait)) return ".traits";
  if (extra.is_extra(extra_kind::opcode)) return ".opcode";
  if (extra.is_extra(extra_kind::deprecated)) return ".deprecated_in";
  return extra.is_extra(extra_kind::removed) ? ".removed_in" : ".where";
}

class op_compiler {
 public:
  // `record` has max_record_size bytes, all zero, and `rules` has max_rules entries.
  constexpr op_compiler(const clause_list& def, char* record, rule* rules, text& mistake)
      : op_{def, record, rules, mistake} {}

  // The size of the record; 0 after a mistake, which `explain` then gives.
  constexpr size_t run() {
    if (!check_name()) return 0;
    if (op_.def.fault != clause_fault::none) {
      reject_fault(op_);
      return 0;
    }
    code_writer out{op_.record};
    if (!order_fields(op_) || !write_fields(out) || !write_variables(out)) return 0;
    if (op_.has_rule_args && !check_rule_args(op_)) return 0;
    write_header();
    return static_cast<size_t>(out.at - op_.record);
  }

  [[nodiscard]] constexpr diagnostic explain() const {
    const clause_list& def = op_.def;
    diagnostic error(errc::bad_declaration, op_.complaint);
    error.at(def.where());
    if (is_dotted_name(def.view(def.name))) error.in_op(def.view(def.name).substr(0, limits::name));
    if (op_.culprit == not_found) return error;
    const clause& culprit = *op_.scope.fields[op_.culprit].source;
    error.at(def.where(culprit));
    if (culprit.kind == extras)
      return error.noting(text("in ") << clause_name(culprit) << ": " << op_.complaint.view());
    return error.in_field(culprit.kind, def.view(culprit.name).substr(0, limits::name));
  }

 private:
  constexpr bool check_name() {
    const piece& name = op_.def.name;
    if (name.size <= limits::name && segment_count(op_.def.start_of(name), name.size) != 0) return true;
    return op_.reject(text("malformed op name ")
                      << named(op_.def.view(name).substr(0, limits::name))
                      << "; write identifiers joined by dots, such as 'nn.conv2d', in at most " << limits::name
                      << " characters");
  }

  // With the table of their offsets, which has one more entry for their end. Leaves `out` there.
  constexpr bool write_fields(code_writer& out) {
    pattern_scope& scope = op_.scope;
    char* const record = op_.record;
    const char* const pool = op_.def.pool;
    const bool has_infer_rule = op_.has_infer_rule;
    const size_t count = scope.starts[stored_kinds];
    const size_t table = header::name + op_.def.name.size;
    size_t offset = table + 2 * (count + 1);
    for (size_t i = 0; i != count; ++i) {
      store16(record + table + 2 * i, offset);
      size_t size = 0;
      if (offset < max_record_size - max_plain_field)
        size = plain_field(scope, pool, i, record + offset, has_infer_rule);
      if (size == 0) size = write_any_field(i, record + offset);
      if (size == 0) return false;
      offset += size;
    }
    store16(record + table + 2 * count, offset);
    out.at = record + offset;
    return true;
  }

  // Gives the field's size, or 0.
  constexpr size_t write_any_field(size_t index, char* at) {
    field_draft field{op_, index, *op_.scope.fields[index].source, at, {at}};
    op_.culprit = index;
    if (!write_field(field)) return 0;
    op_.culprit = not_found;
    return static_cast<size_t>(field.out.at - at);
  }

  constexpr bool write_variables(code_writer& out) {
    const pattern_scope& scope = op_.scope;
    const size_t count = scope.variable_count;
    for (size_t i = 0; i != count; ++i) {
      const pattern_variable& variable = scope.variables[i];
      if (!variable.is_bound && scope.fields[variable.first_field].source->kind != field_kind::output) {
        op_.culprit = variable.first_field;
        return op_.reject(text("nothing gives ")
                          << token{variable.name, variable.size}
                          << ", as expressions are checked and never solved; use it bare in an input");
      }
      if (!op_.has_room(out.at, variable.size + 1)) return false;
      out.put_text(variable.name, variable.size);
    }
    return true;
  }

  constexpr void write_header() const {
    const clause_list& def = op_.def;
    char* const record = op_.record;
    record[header::name_size] = static_cast<char>(def.name.size);
    record[header::flags] = static_cast<char>((def.traits & trait_mask) | op_.flags);
    record[header::features] = static_cast<char>((def.traits & terminator_feature) | op_.features);
    store16(record + header::since, static_cast<size_t>(def.since));
    record[header::rule_count] = static_cast<char>(op_.rule_count);
    record[header::variable_count] = static_cast<char>(op_.scope.variable_count);
    copy_bytes(record + header::name, def.start_of(def.name), def.name.size);
  }

  op_draft op_;
};

}  // namespace opsig::detail

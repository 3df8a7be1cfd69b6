// Checks a definition and turns it into a record. The same code serves declarations and ops made at run time.
#pragma once

#include <opsig/declare/op_def.hpp>
#include <opsig/declare/option_writer.hpp>
#include <opsig/declare/plain_fields.hpp>
#include <opsig/signature/signature.hpp>

namespace opsig::detail {

// segment_count for text that ends with a NUL. Every declared name pays for this, and it reads each letter once.
constexpr size_t terminated_segment_count(const char* name, size_t size) {
  const char* p = name;
  for (size_t segments = 1;; ++segments, ++p) {
    if (static_cast<uint8_t>((*p | 32) - 'a') > 25 && *p != '_') return 0;
    while (static_cast<uint8_t>((*++p | 32) - 'a') <= 25 || (*p != '\0' && (*p == '_' || (*p >= '0' && *p <= '9')))) {
    }
    if (*p != '.') return p == name + size ? segments : 0;
  }
}

class op_compiler : option_writer {
 public:
  // `record` has max_record_size bytes, all zero, and `rules` has max_rules entries.
  constexpr op_compiler(const clause_list& def, char* record, rule* rules, text& mistake)
      : option_writer(def, record, rules) {
    complaint = &mistake;
  }

  // The size of the record; 0 after a mistake, which `explain` then gives.
  constexpr size_t run() {
    current = not_found;
    if (!check_whole() || !gather()) return 0;
    const size_t total = starts[6];
    pattern_scope& scope = *this;
    char* const record = record_;
    const char* const pool = def_.pool;
    const bool has_rule = has_infer_;
    char* const offsets = record + header::name + def_.name.size;
    size_t offset = header::name + def_.name.size + 2 * (total + 1);
    for (size_t i = 0;; ++i) {
      offsets[2 * i] = static_cast<char>(offset);
      if (offset > 255) offsets[2 * i + 1] = static_cast<char>(offset >> 8);
      if (i == total) break;
      const size_t size =
          offset < max_record_size - max_plain_field ? plain_field(scope, pool, i, record + offset, has_rule) : 0;
      offset += size;
      if (size != 0) continue;
      out = record + offset;
      write_field(current = i);
      if (failed) return 0;
      offset = static_cast<size_t>(out - record);
    }
    out = record + offset;
    return write_variables() ? write_header() : 0;
  }

  [[nodiscard]] constexpr diagnostic explain() const {
    diagnostic error(errc::bad_declaration, *complaint);
    error.at({def_.file, def_.line, 0});
    if (is_dotted_name(def_.view(def_.name))) error.in_op(def_.view(def_.name).substr(0, limits::name));
    if (current == not_found) return error;
    const clause& culprit = *fields[current].source;
    if (culprit.kind < extras) return error.in_field(culprit.kind, def_.view(culprit.name).substr(0, limits::name));
    return error.noting(text("in .where: ") << complaint->view());
  }

 private:
  constexpr bool check_whole() {
    const std::string_view name = def_.view(def_.name);
    if (name.size() > limits::name || terminated_segment_count(name.data(), name.size()) == 0)
      return reject(text("malformed op name ") << named(name.substr(0, limits::name))
                                               << "; write identifiers joined by dots, such as 'nn.conv2d', in at most "
                                               << limits::name << " characters");
    switch (def_.fault) {
      case clause_fault::none:
        return true;
      case clause_fault::too_many:
        return reject(text("an op has at most ") << limits::clauses << " clauses; split it");
      case clause_fault::too_large:
        return too_large();
      case clause_fault::too_many_rules:
        return reject(text("an op has at most ") << max_rules << " rules, verifiers and promotions; merge some");
      case clause_fault::nothing_to_drop:
        return reject(text(".without finds no such field as ")
                      << named(def_.view(def_.culprit)) << "; check its name and kind");
      case clause_fault::nothing_to_precede:
        return reject(text(".before finds no earlier field ")
                      << named(def_.view(def_.culprit)) << " of the kind just declared");
      case clause_fault::bad_version:
        return reject(text("version ") << def_.view(def_.culprit) << " is out of range; use 1 to " << limits::version);
      case clause_fault::misuse:
        return reject(def_.view(def_.culprit));
      case clause_fault::bad_set:
        break;
    }
    return reject(text("the set of ") << named(def_.view(def_.culprit))
                                      << " is empty, has an unknown element type, or has more than "
                                      << dtype_set::max_user_types << " of a user's own; " << user_dtype_advice);
  }
  // Sorts the clauses by kind, checks their names, and counts them for the header.
  constexpr bool gather() {
    const clause* const items = def_.items;
    const size_t count = def_.count;
    declared_field* const sorted = fields;
    char* const record = record_;
    size_t next_of[7]{};
    for (size_t i = 0; i != count; ++i) ++next_of[size_t(items[i].kind)];
    for (size_t kind = 0, end = 0; kind != 6; ++kind) {
      const size_t begin = end;
      record[header::field_ends + kind] = static_cast<char>(starts[kind + 1] = end += next_of[kind]);
      next_of[kind] = begin;
    }
    uint64_t seen = 0;  // a bit for each name so far, which spares most of them the search for a twin
    for (size_t i = 0; i != count; ++i) {
      const clause& item = items[i];
      const field_kind kind = item.kind;
      if (kind == rule_clause) {
        has_infer_ = has_infer_ || def_.rules[item.rule].kind >= rule_kind::infer;
        rules_[rule_count_++] = def_.rules[item.rule];
        continue;
      }
      const size_t index = next_of[size_t(kind)]++;
      const size_t size = item.name.size;
      const char* name = item.name.offset != 0 ? def_.pool + item.name.offset : item.name.literal;
      sorted[index] = {name, size, &item, false, false, {}};
      if (kind == extras && size <= limits::name) continue;
      if (size > limits::name || terminated_segment_count(name, size) != 1)
        return reject(text("malformed field name ")
                      << named(def_.view(item.name).substr(0, limits::name)) << "; write an identifier of at most "
                      << limits::name << " characters");
      const uint64_t bit = uint64_t{1} << (static_cast<size_t>(*name + 5 * name[size - 1]) + size) % 64;
      if ((seen & bit) != 0 && find(kind, name, size) != index - starts[size_t(kind)])
        return current = index, reject("duplicate field; rename or remove one of the two");
      seen |= bit;
      if (*name <= 'Z') initials |= 1U << (*name - 'A');
      if (kind != field_kind::type_var && kind <= field_kind::output && item.flags != uint8_t(arity::optional))
        count_required(item, index);
    }
    return true;
  }

  // Keeps the counts that header::least_inputs and its neighbours describe.
  constexpr void count_required(const clause& item, size_t index) {
    char& least = record_[header::least_inputs + size_t(item.kind) - size_t(field_kind::input)];
    const bool regular = item.kind == field_kind::attribute ||
                         (item.flags == 0 && static_cast<uint8_t>(least) == index - starts[size_t(item.kind)]);
    least = static_cast<char>(regular ? static_cast<uint8_t>(least) + 1 : irregular);
  }

  constexpr void write_field(size_t index) {
    const clause& item = *fields[index].source;
    const size_t body_size = item.body.size;
    const char* body = item.body.offset != 0 ? def_.pool + item.body.offset : body_size != 0 ? item.body.literal : "";
    // No character of a pattern makes more than four bytes of code.
    const bool parsed = item.form != body_kind::code &&
                        (item.kind != extras || item.flags >> origin_shift == uint8_t(extra_kind::condition));
    if (!has_room(item.name.size + (parsed ? 4 * body_size + max_set_code : body_size) + 16)) return;
    head_ = out;
    *out++ = static_cast<char>(item.flags);
    *out++ = static_cast<char>(item.name.size);
    copy_bytes(out, fields[index].name, item.name.size);
    out += item.name.size;
    variadic = (item.flags & arity_mask) == uint8_t(arity::variadic);
    has_list = counted_ = false;
    if (item.options != 0 || item.form == body_kind::promotion)
      write_options(item, parsed ? 4 * body_size + max_set_code : body_size);
    if (failed) return;
    switch (item.kind) {
      case field_kind::type_var:
        return write_type_var(fields[index], body, body_size);
      case field_kind::input:
        return write_input(item, body, body_size);
      case field_kind::attribute:
        return write_attribute(item, body, body_size);
      case field_kind::output:
        return write_output(item, body, body_size);
      case field_kind::region:
        return;
      default:
        return write_extra(static_cast<extra_kind>(item.flags >> origin_shift), body, body_size);
    }
  }

  constexpr void write_pattern(const clause& item, const char* body, size_t size, pattern_place where) {
    if (item.form == body_kind::text) return compile(body, size, where);
    copy_bytes((out += size) - size, body, size);
  }

  constexpr void write_type_var(declared_field& variable, const char* body, size_t size) {
    const clause& item = *variable.source;
    char* const range = out;
    if (item.form == body_kind::promotion) return void(*out++ = char(code::any_dtype));
    write_pattern(item, body, size, pattern_place::range);
    if (failed) return;
    if (item.form == body_kind::code) {
      variable.whole = (item.flags & whole_flag) != 0;
    } else if (code_at(range) == code::any_type) {
      *range = char(code::any_dtype);
    } else if (is_set(code_at(range)) && load8(skip_element(range)) == no_brackets) {
      --out;
    } else {
      variable.whole = true;
      *head_ = static_cast<char>(*head_ | whole_flag);
    }
    variable.given = !variable.whole &&
                     (code_at(range) == code::one_dtype || (code_at(range) == code::user_set && only_member(range)));
  }

  constexpr void write_input(const clause& item, const char* body, size_t size) {
    binds = true;
    needs_second_pass = false;
    write_pattern(item, body, size, pattern_place::input);
    if (needs_second_pass) flags_ |= second_pass_flag, *head_ = static_cast<char>(*head_ | late_flag);
  }

  // A promotion is given if one of its sources is.
  constexpr void settle_promotions() {
    for (size_t i = 0; i != starts[1]; ++i) {
      const option_bytes option =
          field_bytes{record_ + load16(record_ + header::name + def_.name.size + 2 * i)}.option(option_tag::promoted);
      for (size_t k = 1; option && k != option.size(); ++k)
        fields[i].given = fields[i].given || fields[load8(option.data() + k)].given;
    }
  }

  constexpr void write_attribute(const clause& item, const char* body, size_t size) {
    if (item.value_kind == attr_kind::unset)
      return void(
          reject("its kind is not known; name one, as in .attr<opsig::list<int>>(name, {}) or "
                 ".required_attr<opsig::dtype>(name)"));
    if (size != 0 && static_cast<attr_kind>(*body) != item.value_kind)
      return void(reject(text("the default ") << decoded(body, size) << " is not of kind "
                                              << kind_name(item.value_kind).view() << "; change one of them"));
    *out++ = static_cast<char>(item.value_kind);
    copy_bytes((out += size) - size, body, size);
  }

  constexpr void write_output(const clause& item, const char* body, size_t size) {
    char* const payload = out;
    if (has_promotion_) settle_promotions();
    const bool declared_open = (*head_ >> origin_shift) != 0;
    binds = field_bytes{head_}.origin() == origin::supplied;
    if (binds) flags_ |= supplied_flag;
    may_be_open = declared_open || has_infer_;
    constant = true;
    write_pattern(item, body, size, pattern_place::output);
    if (failed) return;
    if (item.form == body_kind::code && !(is_element(code_at(payload)) && only_member(payload)))
      unsettled("the type, which this set leaves open");
    if (!declared_open && (has_infer_ || !constant))
      *head_ = static_cast<char>(*head_ | int(origin::inferred) << origin_shift);
    if (!has_list || counted_) return;
    // One result for each item of the list: the count goes in as a last option.
    char* const option = (*head_ & options_flag) != 0 ? payload - 1 : payload;
    open_gap(option, option == payload ? 5 : 4);
    const char bytes[] = {char(option_tag::count), 2, list_length[0], list_length[1], 0};
    copy_bytes(option, bytes, sizeof bytes);
    *head_ = static_cast<char>(*head_ | options_flag);
  }

  constexpr void write_extra(extra_kind kind, const char* body, size_t size) {
    if (kind == extra_kind::condition)
      return flags_ |= conditions_flag, binds = false, compile(body, size, pattern_place::expression);
    if (kind == extra_kind::removed) flags_ |= removed_flag;
    if (kind == extra_kind::removed && static_cast<int>(load16(body)) <= def_.since)
      return current = not_found, void(reject(text("it is removed in version ")
                                              << load16(body) << "; use one after its .since(" << def_.since << ')'));
    copy_bytes((out += size) - size, body, size);
  }

  constexpr bool write_variables() {
    const size_t count = variable_count;
    for (size_t i = 0; i != count; ++i) {
      const pattern_variable& variable = variables[i];
      const size_t size = variable.size;
      if (!variable.given && fields[variable.first_field].source->kind != field_kind::output)
        return current = variable.first_field,
               reject(text("nothing gives ")
                      << named({variable.name, size})
                      << ", as expressions are checked and never solved; use it bare in an input");
      if (!has_room(size + 1)) return false;
      char* const name = out;
      *name = static_cast<char>(size);
      copy_bytes(name + 1, variable.name, size);
      out = name + 1 + size;
    }
    return true;
  }

  constexpr size_t write_header() {
    record_[header::name_size] = static_cast<char>(def_.name.size);
    record_[header::flags] = static_cast<char>(def_.traits | flags_);
    store(record_ + header::since, static_cast<uint64_t>(def_.since), 2);
    record_[header::rule_count] = static_cast<char>(rule_count_);
    record_[header::variable_count] = static_cast<char>(variable_count);
    copy_bytes(record_ + header::name, def_.view(def_.name).data(), def_.name.size);
    return static_cast<size_t>(out - record_);
  }

  uint8_t flags_ = 0;
  bool has_infer_ = false;
};

}  // namespace opsig::detail

// Checks a definition and turns it into a record. The same code serves declarations and ops made at run time.
#pragma once

#include <opsig/declare/op_def.hpp>
#include <opsig/declare/pattern_parser.hpp>
#include <opsig/declare/plain_fields.hpp>
#include <opsig/signature/signature.hpp>

namespace opsig::detail {

class op_compiler : pattern_parser {
 public:
  // `record` has max_record_size bytes, all zero, and `rules` has max_rules entries.
  constexpr op_compiler(const clause_list& def, char* record, rule* rules, text& mistake)
      : def_(def), record_(record), rules_(rules) {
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
    if (name.size() > limits::name || segment_count(name.data(), name.size()) == 0)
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
      case clause_fault::bad_set:
        break;
    }
    return reject(text("the set of ") << named(def_.view(def_.culprit))
                                      << " is empty, has an unknown element type, or has more than "
                                      << dtype_set::max_user_types << " of a user's own; " << user_dtype_advice);
  }
  constexpr bool too_large() {
    return reject(text("its names, docs and defaults take more than ") << max_record_size << " bytes; shorten them");
  }
  constexpr bool has_room(size_t size) {
    return size < max_record_size - static_cast<size_t>(out - record_) || too_large();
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
      if (size > limits::name || segment_count(name, size) != 1)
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
      return void(reject(text("the default ") << attr_view::from_encoding(body, size) << " is not of kind "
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

  // `reserve` is the room that the payload needs afterwards.
  constexpr void write_options(const clause& item, size_t reserve) {
    const char* const first = out;
    if (item.form == body_kind::promotion) write_promotion(item);
    for (option_bytes option{def_.pool + item.options}; option && !failed; option = option.next()) {
      const size_t size = option.size();
      if (!has_room((option.tag() == option_tag::count ? 4 * size : size) + reserve + 16) ||
          !check_option(item, option))
        return;
      if (option.tag() == option_tag::count) {
        write_count(text(option_value(option).as<std::string_view>()));
      } else if (is_stored(option.tag())) {
        const auto whole = static_cast<size_t>(option.next().at - option.at);
        copy_bytes((out += whole) - whole, option.at, whole);
      }
    }
    if (out == first) return;
    *out++ = 0;
    *head_ = static_cast<char>(*head_ | options_flag);
  }

  static constexpr bool is_stored(option_tag tag) {
#if defined(OPSIG_NO_DOCS)
    if (tag == option_tag::doc) return false;
#endif
    return tag != option_tag::supplied && tag != option_tag::partial;
  }

  constexpr bool check_option(const clause& item, option_bytes option) {
    const option_tag tag = option.tag();
    if (tag == option_tag::doc) return true;
    if (tag >= option_tag::at_least) return check_constraint(item, constraint(option));
    if (tag == option_tag::min_count) {
      const auto least = option_value(option).as<int64_t>();
      return (variadic && least >= 0 && least <= int64_t{limits::results}) ||
             reject(text("min_count belongs on a variadic field, and takes 0 to ") << limits::results);
    }
    if (item.kind != field_kind::output)
      return reject("times, in_place_of, from_caller and partial belong on outputs; remove it here");
    if (tag == option_tag::count) return variadic || reject("times belongs on a .variadic_output");
    if (tag == option_tag::in_place) {
      const auto input = option_value(option).as<std::string_view>();
      return (!input.empty() && find(field_kind::input, input.data(), input.size()) != not_found) ||
             reject(text("in_place_of names ") << named(input) << ", which is no input; name one of the inputs");
    }
    *head_ = static_cast<char>((*head_ & 15) | int(tag == option_tag::supplied ? origin::supplied : origin::partial)
                                                   << origin_shift);
    return true;
  }

  constexpr bool check_constraint(const clause& item, const constraint& limit) {
    if (item.kind != field_kind::attribute)
      return reject(text("the constraint ")
                    << named(text() << limit) << " belongs on an attribute; for a count use min_count");
    if (item.value_kind == attr_kind::unset) return true;
    if (!limit.value() || !limit.suits(item.value_kind))
      return reject(text("the constraint ") << named(text() << limit) << " means nothing for the kind "
                                            << kind_name(item.value_kind).view() << "; change or remove it");
    const attr_view value = attr_view::from_encoding(def_.pool + item.body.offset, item.body.size);
    return value.kind() != item.value_kind || limit.allows(value) ||
           reject(text("the default ") << value << " breaks its own constraint, " << limit << "; change one of them");
  }

  // A count can use only variables that exist, so that no name outlives `source`.
  constexpr void write_count(const text& source) {
    const text terminated = text(source) << '\0';
    char* const option = out;
    const size_t known = variable_count;
    out += 2;
    binds = false;
    compile(terminated.view().data(), source.size(), pattern_place::expression);
    const auto size = static_cast<size_t>(out - option - 2);
    if (variable_count != known)
      reject(text("no input gives ") << named({variables[known].name, variables[known].size})
                                     << ", which its count uses; bind it in an input");
    if (size >= 255) reject("its count is too long an expression; use a rule");
    option[0] = char(option_tag::count);
    option[1] = static_cast<char>(size);
    counted_ = true;
    has_list = false;
  }

  constexpr void write_promotion(const clause& item) {
    const std::string_view list = def_.view(item.body);
    char* const option = out;
    out += 2;
    *out++ = static_cast<char>(rule_count_);
    rules_[rule_count_++] = def_.rules[item.rule];
    for (size_t begin = 0, end = 0; end != list.size(); ++end) {
      if (list[end] != ',') continue;
      const size_t source = find(field_kind::type_var, list.data() + begin, end - begin);
      if (source >= current || fields[source].whole || out - option > 250)
        return void(reject(text("it promotes ")
                           << named(list.substr(begin, end - begin))
                           << ", which is no earlier element variable; declare that first with .type_var"));
      *out++ = static_cast<char>(source);
      begin = end + 1;
    }
    if (list.empty()) reject("it promotes nothing; name the type variables to promote");
    option[0] = char(option_tag::promoted);
    option[1] = static_cast<char>(out - option - 2);
    has_promotion_ = true;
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

  const clause_list& def_;
  char* record_;
  rule* rules_;
  char* head_ = nullptr;  // the flags of the field being written
  size_t rule_count_ = 0;
  uint8_t flags_ = 0;
  bool has_infer_ = false;
  bool has_promotion_ = false;
  bool counted_ = false;
};

}  // namespace opsig::detail

// Checks the options of a field and writes them into the record.
#pragma once

#include <opsig/declare/pattern_parser.hpp>
#include <opsig/signature/fields.hpp>

namespace opsig::detail {

class option_writer : protected pattern_parser {
 protected:
  constexpr option_writer(const clause_list& def, char* record, rule* rules)
      : def_(def), record_(record), rules_(rules) {}

  constexpr bool too_large() {
    return reject(text("its names, docs and defaults take more than ") << max_record_size << " bytes; shorten them");
  }
  constexpr bool has_room(size_t size) {
    return size < max_record_size - static_cast<size_t>(out - record_) || too_large();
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
    const attr_view value = decoded(def_.pool + item.body.offset, item.body.size);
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

  const clause_list& def_;
  char* record_;
  rule* rules_;
  char* head_ = nullptr;  // the flags of the field being written
  size_t rule_count_ = 0;
  bool has_promotion_ = false;
  bool counted_ = false;
};

}  // namespace opsig::detail

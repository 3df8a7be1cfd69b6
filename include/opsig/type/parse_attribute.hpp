// Reading attribute values from text: the inverse of attr_view::print, bit for bit.
#pragma once

#include <opsig/type/attribute.hpp>
#include <opsig/type/tensor_size.hpp>

namespace opsig::inline v2 {
namespace detail {

// Reads from the scanner's position and stops right after the value.
class attribute_reader {
 public:
  constexpr explicit attribute_reader(scanner& in OPSIG_DETAIL_VIEWED) : in_(in) {}

  // Only lists and maps recurse, so their frames hold as little as they can.
  constexpr void read(attribute& out) {
    const char next = in_.peek();
    if (next != '[' && next != '{') return read_single(out);
    if (!in_.enter()) return;
    if (next == '[') {
      read_list(out);
    } else {
      read_map(out);
    }
    in_.leave();
  }

 private:
  enum class number : uint8_t { no, integer, real };

  constexpr number number_ahead() {
    size_t at = in_.peek() == '-' ? 1 : 0;
    if (!is_digit(in_.ahead(at))) return at == 1 || in_.ahead() == '.' ? number::real : number::no;
    while (is_digit(in_.ahead(at))) ++at;
    return in_.ahead(at) == '.' || lower_case(in_.ahead(at)) == 'e' ? number::real : number::integer;
  }

  OPSIG_DETAIL_NOINLINE constexpr void read_single(attribute& out) {
    const number kind = number_ahead();
    if (kind == number::integer) {
      out = in_.integer();
    } else if (kind == number::real) {
      out = in_.real();
    } else if (in_.ahead() == '"') {
      out = in_.string().view();
    } else if (in_.ahead() == '?' || in_.ahead() == '!') {
      out = type_reader(in_).read_type();
    } else {
      read_word(out);
    }
  }

  constexpr void read_word(attribute& out) {
    const size_t start = in_.position();
    const std::string_view name = in_.dotted_name();
    const char after = in_.peek();
    in_.move_to(start + name.size());
    if (name.empty()) {
      in_.fail_expecting("an attribute value");
    } else if (name == "true" || name == "false") {
      out = name == "true";
    } else if (name == "unset") {
      out = attribute();
    } else if (name == "b" && in_.ahead() == '"') {
      out = bytes{in_.string()};
    } else if (name == "inf" || name == "nan") {
      in_.move_to(start);
      out = in_.real();
    } else if (name == "tensor") {
      read_tensor(out);
    } else if (name == "dtype") {
      if (in_.expect('(') && in_.expect('?') && in_.expect(')')) out = dtype();
    } else if (name == "list") {
      in_.move_to(start);
      const attr_kind kind = read_kind();
      if (in_.expect('[') && in_.expect(']')) out = attribute::list_of(kind);
    } else if (after == '[' || after == '<' || name == "none" || name == "param") {
      in_.move_to(start);
      out = type_reader(in_).read_type();
    } else if (const dtype element = dtype::named(name)) {
      out = element;
    } else {
      fail_word(start, name);
    }
  }

  OPSIG_DETAIL_COLD constexpr void fail_word(size_t start, std::string_view name) {
    nearest close(name);
    for (size_t id = 1; id < builtin_dtype_count; ++id) close.consider(dtype_rows[id].name);
    for (const std::string_view known : {"true", "false", "unset", "inf", "nan"}) close.consider(known);
    text advice;
    advice << close;
    if (!close) advice << "a string goes in double quotes";
    in_.fail_at(start, errc::syntax, named(name.substr(0, limits::name)), " is not an attribute value; ",
                advice.view());
  }

  constexpr void read_tensor(attribute& out) {
    in_.expect('(');
    const type declared = type_reader(in_).read_type();
    in_.expect(',');
    if (in_.peek() != 'b' || in_.ahead(1) != '"') in_.fail_expecting(R"(the tensor's bytes, as b"...")");
    const size_t data_start = in_.position();
    in_.accept('b');
    const text data = in_.string();
    in_.accept(',');
    if (!in_.expect(')')) return;
    const tensor value{declared, data};
    if (!data_fits(value)) in_.fail_with(data_start, wrong_data_size(value));
    out = value;
  }

  // As kind_name writes it.
  constexpr attr_kind read_kind() {
    in_.peek();
    const size_t start = in_.position();
    const std::string_view name = in_.identifier();
    for (size_t i = 1; i < sizeof attr_kind_names / sizeof attr_kind_names[0]; ++i)
      if (name == attr_kind_names[i]) return static_cast<attr_kind>(i);
    if (name != "list") {
      in_.move_to(start);
      in_.fail_expecting("a kind, such as float");
      return attr_kind::unset;
    }
    if (!in_.expect('<') || !in_.enter()) return attr_kind::unset;
    const attr_kind item = read_kind();
    in_.leave();
    if (in_.expect('>') && can_be_listed(item)) return list_kind(item);
    fail_item(start, item);
    return attr_kind::unset;
  }

  OPSIG_DETAIL_COLD constexpr void fail_item(size_t position, attr_kind item) {
    in_.fail_at(position, errc::attribute_kind, "a list cannot hold ", kind_name(item).view());
  }
  OPSIG_DETAIL_COLD constexpr void fail_mixture(size_t position, attr_kind wanted, attr_kind item) {
    in_.fail_at(position, errc::attribute_kind, "the items of a list are of one kind, but this ",
                kind_name(item).view(), " follows ", kind_name(wanted).view());
  }

  // Numbers are gathered bare, as there may be millions. One float makes floats of all.
  constexpr void read_list(attribute& out) {
    in_.expect('[');
    buffer<int64_t, 8> integers;
    buffer<double, 2> floats;
    buffer<attribute, 1> others;
    attribute item;
    attr_kind kind = attr_kind::unset;
    for (bool first = true; in_.next_item(']', first);) {
      in_.peek();
      const size_t start = in_.position();
      read(item);
      if (in_.failed()) return;
      if (!can_be_listed(item.kind())) return fail_item(start, item.kind());
      if (kind == attr_kind::unset || converts(kind, item.kind())) kind = item.kind();
      if (!converts(item.kind(), kind)) return fail_mixture(start, kind, item.kind());
      if (kind == attr_kind::integer) {
        integers.push_back(item.as<int64_t>());
      } else if (kind == attr_kind::floating) {
        for (size_t i = floats.size(); i < integers.size(); ++i) floats.push_back(static_cast<double>(integers[i]));
        floats.push_back(item.as<double>());
      } else {
        *others.extend(1) = static_cast<attribute&&>(item);
      }
    }
    if (!others.empty()) {
      out = attribute::list_of(list_kind(kind), others);
    } else if (!floats.empty()) {
      out = array_view<double>(floats);
    } else {
      out = array_view<int64_t>(integers);
    }
  }

  constexpr void read_map(attribute& out) {
    in_.expect('{');
    buffer<attribute, 1> names;
    buffer<named_attr, 1> entries;
    for (bool first = true; in_.next_item('}', first);) {
      read_entry_name(*names.extend(1));
      if (in_.expect('=')) read(entries.extend(1)->value);
    }
    for (size_t i = 0; i < entries.size(); ++i) entries[i].name = names[i].as<std::string_view>();
    out = attribute::map_of(entries);
  }

  OPSIG_DETAIL_NOINLINE constexpr void read_entry_name(attribute& name) {
    if (in_.peek() == '"') {
      name = in_.string().view();
      return;
    }
    if (!starts_identifier(in_.ahead())) in_.fail_expecting("the name of an entry");
    name = in_.identifier();
  }

  scanner& in_;
};

}  // namespace detail

// Reads the value of an attribute as program text spells it.
constexpr result<attribute> parse_attribute(std::string_view source) {
  detail::scanner in(source);
  attribute parsed;
  detail::attribute_reader(in).read(parsed);
  if (!in.at_end()) in.fail_expecting("the end of the value");
  if (in.failed()) return detail::placed_error(in, source);
  return parsed;
}

}  // namespace opsig::inline v2

// Reading types from text: parse_type at any time, and the _t literal at compile time.
#pragma once

#include <opsig/base/compile_error.hpp>
#include <opsig/base/nearest.hpp>
#include <opsig/base/result.hpp>
#include <opsig/base/scanner.hpp>
#include <opsig/type/type.hpp>

namespace opsig::inline v2 {
namespace detail {

inline constexpr char user_dtype_advice[] =
    "a user's own has a dotted name of at most 30 characters, such as acme.posit16";

constexpr dtype dtype_named(scanner& in, std::string_view name) {
  const dtype element = dtype::named(name);
  if (element) return element;
  nearest close(name);
  for (size_t id = 1; id < builtin_dtype_count; ++id) close.consider(dtype_rows[id].name);
  text advice;
  advice << close;
  if (!close) advice << "a tensor is written like f32[2, ?], i64[] or bool[*], and " << user_dtype_advice;
  in.fail_at(in.position() - name.size(), errc::syntax, named(name), " is not an element type; ", advice.view());
  return {};
}

// Reads from the scanner's position and stops right after the value.
class type_reader {
 public:
  constexpr explicit type_reader(scanner& in OPSIG_DETAIL_VIEWED) : in_(in) {}

  // Accepts negative dimensions, so that every type that prints also reads; is_valid() tells.
  constexpr type read_type() { return read(false); }

  constexpr dim read_dim() {
    dim sum = read_product();
    for (;;) {
      if (in_.accept('+')) {
        sum = combine(arithmetic::add, sum, read_product());
      } else if (in_.accept('-')) {
        sum = combine(arithmetic::subtract, sum, read_product());
      } else {
        return sum;
      }
    }
  }

 private:
  constexpr dim combine(arithmetic op, const dim& a, const dim& b) {
    dim out = dim_access::apply(op, a, b);
    if (!out.is_valid()) {
      const errc fault = dim_access::fault(out);
      in_.fail_at(
          in_.position(), fault,
          fault == errc::overflow ? "this dimension does not fit in 64 bits" : "this dimension divides by zero");
    } else if (!out.is_known() && a.is_known() && b.is_known()) {
      in_.fail_at(in_.position(), errc::limit, "this dimension is too large an expression");
    }
    return out;
  }

  constexpr dim read_product() {
    dim product = read_factor();
    for (;;) {
      arithmetic op{};
      if (in_.accept('*')) {
        op = arithmetic::multiply;
      } else if (in_.accept('/')) {
        op = arithmetic::divide;
      } else if (in_.accept('%')) {
        op = arithmetic::remainder;
      } else {
        return product;
      }
      product = combine(op, product, read_factor());
    }
  }

  constexpr dim read_factor() {
    const char next = in_.peek();
    if (is_digit(next) || (next == '-' && is_digit(in_.ahead(1)))) return in_.integer();
    if (in_.accept('?')) return {};
    if (next == '"') return symbol(in_.string());
    if (next == '<') return read_invalid();
    const std::string_view name = in_.identifier();
    if (!name.empty() && ((name != "min" && name != "max") || in_.ahead() != '(')) return symbol(name);
    ++dim_depth_;
    if (dim_depth_ > max_dim_depth) {
      in_.fail_at(in_.position(), errc::limit, "a dimension nests more than ", max_dim_depth, " deep");
      return {};
    }
    dim out;
    if (name.empty() && in_.accept('-')) {
      out = combine(arithmetic::subtract, 0, read_factor());
    } else if (in_.accept('(')) {
      out = read_dim();
      if (!name.empty() && in_.expect(','))
        out = combine(name == "min" ? arithmetic::minimum : arithmetic::maximum, out, read_dim());
      in_.expect(')');
    } else {
      in_.fail_expecting("a dimension");
    }
    --dim_depth_;
    return out;
  }

  // So that even a type that inference refuses reads back.
  constexpr dim read_invalid() {
    for (const dim& invalid : {dim(INT64_MAX) + 1, dim(1) / 0}) {
      const text spelling = text() << invalid;
      size_t matched = 0;
      while (matched < spelling.size() && in_.ahead(matched) == spelling.view()[matched]) ++matched;
      if (matched == spelling.size()) {
        in_.move_to(in_.position() + matched);
        return invalid;
      }
    }
    in_.fail_expecting("a dimension");
    return {};
  }

  constexpr dim symbol(std::string_view name) {
    dim out = dim::symbol(name);
    if (!out.is_known())
      in_.fail_at(in_.position(), errc::limit, "the name of a symbol has 1 to ", (max_polynomial_words - 3) * 8,
                  " characters");
    return out;
  }

  constexpr type read(bool as_param) {
    const char next = in_.peek();
    if (as_param && next == '"') return type::param_of(in_.string());
    if (as_param && is_at_float()) return type::param_of(in_.real());
    if (as_param && in_.accept('[')) return type::param_of(read_dims());
    if (as_param &&
        (is_digit(next) || next == '-' || next == '(' || (next >= 'A' && next <= 'Z' && !names_user_dtype())))
      return type::param_of(read_dim());
    if (in_.accept('!')) return read_custom();
    if (in_.accept('?')) {
      if (in_.accept('[')) return read_tensor({});
      return {};
    }
    const std::string_view name = in_.dotted_name();
    if (name.empty()) {
      in_.fail_expecting("a type");
      return {};
    }
    if (name == "none") return type::none();
    if (name == "param" && !as_param && in_.accept('(')) {
      type parameter = read(true);
      in_.expect(')');
      return parameter;
    }
    if (name == "seq" || name == "opt" || name == "map") return read_container(name);
    const dtype element = dtype_named(in_, name);
    if (in_.accept('[')) return read_tensor(element);
    if (!as_param)
      in_.fail_at(in_.position(), errc::syntax, "a tensor type needs a shape: write ", name, "[] for a scalar or ",
                  name, "[*] for an unknown rank");
    return type::param_of(element);
  }

  // A float has a point or an exponent, or is inf or nan.
  constexpr bool is_at_float() {
    size_t at = in_.ahead() == '-' ? 1 : 0;
    const char letters[] = {in_.ahead(at), in_.ahead(at + 1), in_.ahead(at + 2)};
    const std::string_view special(letters, sizeof letters);
    if (special == "inf" || special == "nan")
      return !continues_identifier(in_.ahead(at + 3)) && in_.ahead(at + 3) != '.';
    if (!is_digit(in_.ahead(at))) return false;
    while (is_digit(in_.ahead(at))) ++at;
    return in_.ahead(at) == '.' || lower_case(in_.ahead(at)) == 'e';
  }

  constexpr bool names_user_dtype() {
    const size_t start = in_.position();
    const bool dotted = !is_identifier(in_.dotted_name());
    in_.move_to(start);
    return dotted;
  }

  constexpr buffer<type, 2> read_params() {
    buffer<type, 2> params;
    if (!in_.enter()) return params;
    for (bool first = true; in_.next_item('>', first);) {
      if (params.size() == max_stored_count)
        in_.fail_at(in_.position(), errc::limit, "a type has at most ", max_stored_count, " parameters");
      params.push_back(read(true));
    }
    in_.leave();
    return params;
  }

  constexpr type read_custom() {
    const bool in_quotes = in_.ahead() == '"';
    text name;
    if (in_quotes) {
      name = in_.string();
    } else {
      name << in_.dotted_name();
    }
    if (name.empty() && !in_quotes) in_.fail_expecting("the name of a type after '!'");
    if (!in_.accept('<')) return type::custom(name);
    const buffer<type, 2> params = read_params();
    return type::custom(name, params);
  }

  static constexpr bool can_be_key(const type& t) { return t.kind() == type_kind::element || t.is_unknown(); }
  static constexpr bool can_be_item(const type& t) { return !is_only_parameter(t.kind()) && !t.is_none(); }

  constexpr type read_container(std::string_view name) {
    const size_t start = in_.position() - name.size();
    in_.expect('<');
    const buffer<type, 2> params = read_params();
    const bool is_map = name == "map";
    const bool fits = is_map ? params.size() == 2 && can_be_key(params[0]) && can_be_item(params[1])
                             : params.size() == 1 && can_be_item(params[0]);
    if (!fits) {
      in_.fail_at(start, errc::syntax, "write this type like ", name, is_map ? "<i64, f32[]>" : "<f32[*]>");
      return {};
    }
    if (is_map) return type_access::compound(type_kind::map, "", params);
    return type_access::compound(name == "seq" ? type_kind::seq : type_kind::opt, "", params);
  }

  // From past the opening bracket.
  constexpr shape read_dims() {
    shape dims;
    for (bool first = true; in_.next_item(']', first);) {
      if (dims.size() == limits::rank)
        in_.fail_at(in_.position(), errc::limit, "a tensor has at most ", limits::rank, " dimensions");
      dims.push_back(read_dim());
    }
    return dims;
  }

  constexpr type read_tensor(const dtype& element) {
    if (in_.accept('*')) {
      in_.expect(']');
      return type::unranked(element);
    }
    type tensor = type::tensor(element, read_dims());
    if (in_.ahead() == '{') return read_values(tensor);
    return tensor;
  }

  constexpr type read_values(const type& tensor) {
    const size_t start = in_.position();
    in_.expect('{');
    shape integers;
    buffer<double, 8> floats;
    const bool is_float = tensor.element().is_float();
    for (bool first = true; in_.next_item('}', first);) {
      if (integers.size() + floats.size() == limits::values)
        in_.fail_at(start, errc::limit, "a type carries at most ", limits::values, " elements");
      if (is_float) {
        floats.push_back(in_.real());
      } else {
        integers.push_back(read_dim());
      }
    }
    const size_t count = integers.size() + floats.size();
    if (!tensor.is_static() || tensor.element_count() != count)
      in_.fail_at(start, errc::syntax, type_access::view(tensor), " cannot have exactly ", counted{count, "element"});
    if (!is_float && !tensor.element().is_integer() && tensor.element() != dsl::boolean)
      in_.fail_at(start, errc::syntax, "only integer, bool and float tensors carry their elements");
    if (is_float) return tensor.with_float_values(floats);
    return tensor.with_values(integers);
  }

  static constexpr size_t max_dim_depth = 48;

  scanner& in_;
  size_t dim_depth_ = 0;
};

// The scanner's error, placed by column in a one-line source.
constexpr diagnostic placed_error(const scanner& in, std::string_view source) {
  diagnostic error = in.error();
  const text place = to_text("at column ", in.error_position() + 1, " of ", quoted{source.substr(0, 200)});
  if (error.note().empty()) return error.noting(place);
  return error.noting(to_text(error.note(), " (", place.view(), ')'));
}

// Of text that a type printed.
constexpr type read_spelled_type(std::string_view spelling) {
  scanner in(spelling);
  return type_reader(in).read_type();
}

constexpr result<type> read_whole_type(std::string_view source) {
  scanner in(source);
  type parsed = type_reader(in).read_type();
  if (!in.at_end()) in.fail_expecting("the end of the type");
  if (!parsed.is_valid())
    in.fail_at(0, errc::negative_dimension, "a dimension cannot be negative; write ? for an unknown one");
  if (in.failed()) return placed_error(in, source);
  return parsed;
}

}  // namespace detail

// Reads a type such as "f32[N, 3]", while compiling or at run time.
constexpr result<type> parse_type(std::string_view source) { return detail::once<&detail::read_whole_type>(source); }

namespace detail {

template <size_t N>
struct literal_words {
  word words[N]{};
  size_t size = 0;
  bool parsed = false;
};

template <size_t N>
constexpr literal_words<N> words_of_literal(std::string_view source) {
  literal_words<N> out;
  const result<type> parsed = parse_type(source);
  if (!parsed) return out;
  const type_view view = type_access::view(*parsed);
  for (size_t i = 0; i < view.size && i < N; ++i) out.words[i] = view.words[i];
  out.size = view.size;
  out.parsed = true;
  return out;
}

template <fixed_string Source, size_t N>
OPSIG_DETAIL_HIDDEN inline constexpr literal_words<N> literal_storage = words_of_literal<N>(Source.view());

}  // namespace detail

inline namespace literals {

// Reads a type while compiling, so a mistake in it is a compile error.
template <fixed_string Source>
constexpr type operator""_t() {
  constexpr size_t small = detail::inline_type_words;
  constexpr const auto& first_try = detail::literal_storage<Source, small>;
  if constexpr (!first_try.parsed) {
    OPSIG_CHECK(parse_type(Source.view()));
    return {};
  } else if constexpr (first_try.size <= small) {
    return detail::type_access::make({first_try.words, first_try.size});
  } else {
    return detail::type_access::borrow(detail::literal_storage<Source, first_try.size>.words, first_try.size);
  }
}

}  // namespace literals
}  // namespace opsig::inline v2

// A declared pattern or expression, printed back from its code.
#pragma once

#include <opsig/signature/pattern_code.hpp>
#include <opsig/signature/record.hpp>

namespace opsig {
namespace detail {

inline constexpr char operator_spellings[][5] = {
    " + ", " - ", "*", " / ", " % ", "min", "max", " == ", " != ", " < ", " <= ", " > ", " >= ", " && ", " || "};

constexpr int precedence(code c) {
  if (c == code::either) return 1;
  if (c == code::both) return 2;
  if (is_comparison(c)) return 3;
  if (c == code::add || c == code::subtract) return 4;
  return c >= code::multiply && c <= code::remainder ? 5 : 6;
}

// Each member prints one construct and moves past it.
class pattern_printer {
 public:
  constexpr pattern_printer(text& out, record_view record, const char* at) : out_(out), record_(record), at_(at) {}

  OPSIG_DETAIL_COLD constexpr void type() {
    if (is_element(code_at(at_))) {
      element();
      return shape();
    }
    const code c = next();
    switch (c) {
      case code::any_type:
        out_ << "any";
        break;
      case code::unknown_type:
        out_ << '?';
        break;
      case code::bare:
        return element();
      case code::whole_var:
        return field("", field_kind::type_var);
      case code::each_whole:
        return field("each ", field_kind::type_var);
      case code::some_whole:
        return field("some ", field_kind::type_var);
      case code::like_whole:
        return field("like ", field_kind::type_var);
      case code::seq:
        return types(1, "seq<", ", ", ">");
      case code::opt:
        return types(1, "opt<", ", ", ">");
      case code::map:
        return types(2, "map<", ", ", ">");
      case code::alternatives:
        return alternatives();
      case code::param_var:
        return variable("");
      case code::param_int:
        return item();
      case code::param_string:
        out_ << quoted{name()};
        break;
      case code::custom:
        out_ << '!' << name();
        if (const size_t count = load8(at_++); count != 0) types(count, "<", ", ", ">");
        break;
      default:
        return field("", field_kind::attribute);
    }
  }

  OPSIG_DETAIL_COLD constexpr void element() {
    if (is_set(code_at(at_))) {
      out_ << decode_set(at_);
      at_ = skip_element(at_);
      return;
    }
    const code c = next();
    if (c == code::unknown_dtype) return void(out_ << '?');
    field(c == code::each_element   ? "each "
          : c == code::some_element ? "some "
                                    : "",
          c >= code::dtype_attr ? field_kind::attribute : field_kind::type_var);
    if (c != code::dtype_attr_or) return;
    out_ << " ?? ";
    element();
  }

  OPSIG_DETAIL_COLD constexpr void item(int context = 0) {
    const code c = next();
    if (c >= code::add) return operation(c, context);
    switch (c) {
      case code::run_var:
        return variable("*");
      case code::attr_run:
        return field("*", field_kind::attribute);
      case code::any_run:
        out_ << '*';
        break;
      case code::broadcast:
        out_ << "...";
        break;
      case code::unknown_dim:
        out_ << '?';
        break;
      case code::small_int:
        out_ << load8(at_++);
        break;
      case code::dim_var:
        return variable("");
      case code::each_dim:
        return variable("each ");
      case code::int_attr:
        return field("", field_kind::attribute);
      case code::each_attr:
        return field("each ", field_kind::attribute);
      case code::large_int:
        out_ << load_signed(at_, 8);
        at_ += 8;
        break;
      case code::anchor: {
        const size_t axis = load8(at_++);
        item();
        out_ << '@' << record_.fields(field_kind::attribute)[axis].name();
        break;
      }
      case code::attr_item:
        field("", field_kind::attribute);
        out_ << '[';
        item();
        out_ << ']';
        break;
      case code::negate:
        out_ << '-';
        return item(6);
      default:
        return summary(c);
    }
  }

 private:
  constexpr code next() { return code_at(at_++); }
  constexpr std::string_view name() {
    const std::string_view found = name_at(at_);
    at_ += 1 + found.size();
    return found;
  }
  OPSIG_DETAIL_COLD constexpr void field(std::string_view before, field_kind kind) {
    out_ << before << record_.fields(kind)[load8(at_++)].name();
  }
  OPSIG_DETAIL_COLD constexpr void variable(std::string_view before) {
    out_ << before << record_.variable_name(load8(at_++));
  }

  OPSIG_DETAIL_COLD constexpr void types(size_t count, std::string_view open, std::string_view between,
                                         std::string_view close) {
    for (size_t i = 0; i < count; ++i) {
      out_ << (i == 0 ? open : between);
      type();
    }
    out_ << close;
  }
  // A set without brackets would run into the next one.
  OPSIG_DETAIL_COLD constexpr void alternatives() {
    const size_t count = load8(at_++);
    for (size_t i = 0; i < count; ++i) {
      const bool open_ended = is_element(code_at(at_)) && load8(skip_element(at_)) == no_brackets;
      out_ << (i == 0 ? "" : " | ");
      type();
      if (open_ended) out_ << "[*]";
    }
  }
  OPSIG_DETAIL_COLD constexpr void shape() {
    const size_t count = load8(at_++);
    if (count == no_brackets) return;
    out_ << ((*at_++ & into_form) != 0 ? "[into " : "[");
    for (size_t i = 0; i < count; ++i) {
      out_ << (i == 0 ? "" : ", ");
      item();
    }
    out_ << ']';
  }
  OPSIG_DETAIL_COLD constexpr void summary(code c) {
    const std::string_view call = c <= code::sum_attr ? "sum(" : c <= code::prod_attr ? "prod(" : "len(";
    if (c == code::sum_var || c == code::prod_var || c == code::len_var) {
      variable(call);
    } else {
      field(call, c == code::len_types    ? field_kind::type_var
                  : c == code::len_input  ? field_kind::input
                  : c == code::len_output ? field_kind::output
                                          : field_kind::attribute);
    }
    out_ << ')';
  }
  OPSIG_DETAIL_COLD constexpr void operation(code c, int context) {
    const std::string_view spelling = c == code::choose ? "if" : operator_spellings[int(c) - int(code::add)];
    if (precedence(c) == 6) {
      out_ << spelling;
      for (int i = 0; i < (c == code::choose ? 3 : 2); ++i) {
        out_ << (i == 0 ? "(" : ", ");
        item();
      }
      return void(out_ << ')');
    }
    out_ << (precedence(c) < context ? "(" : "");
    item(precedence(c) + (is_comparison(c) ? 1 : 0));
    out_ << spelling;
    item(precedence(c) + 1);
    out_ << (precedence(c) < context ? ")" : "");
  }

  text& out_;
  record_view record_;
  const char* at_;
};

enum class pattern_kind : uint8_t { absent, type, element, expression };

}  // namespace detail

// Prints in the syntax that declarations use, so the text can declare the same thing again.
class pattern {
 public:
  constexpr pattern() = default;
  constexpr pattern(detail::pattern_kind kind, detail::record_view record, const char* at)
      : kind_(kind), record_(record), at_(at) {}

  constexpr explicit operator bool() const { return kind_ != detail::pattern_kind::absent; }
  OPSIG_DETAIL_COLD constexpr void print(text& out) const {
    detail::pattern_printer printer(out, record_, at_);
    if (kind_ == detail::pattern_kind::type) printer.type();
    if (kind_ == detail::pattern_kind::element) printer.element();
    if (kind_ == detail::pattern_kind::expression) printer.item();
  }

 private:
  detail::pattern_kind kind_{};
  detail::record_view record_{};
  const char* at_ = nullptr;
};

}  // namespace opsig

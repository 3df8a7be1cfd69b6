// Prints pattern code in the syntax that declarations use.
#pragma once

#include <opsig/signature/pattern_node.hpp>
#include <opsig/signature/record.hpp>

namespace opsig::detail {

// The name that a node declares or refers to, or the content of a string; otherwise empty.
constexpr std::string_view name_in(record_view record, node item) {
  switch (item.form().kind) {
    case pattern_kind::custom:
    case pattern_kind::string:
      return item.text();
    case pattern_kind::variable:
      return record.variable_name(item.index());
    case pattern_kind::type_var:
      return record.fields(field_kind::type_var)[item.index()].name();
    case pattern_kind::attribute:
    case pattern_kind::anchor:
      return record.fields(field_kind::attribute)[item.index()].name();
    case pattern_kind::input:
      return record.fields(field_kind::input)[item.index()].name();
    case pattern_kind::output:
      return record.fields(field_kind::output)[item.index()].name();
    default:
      return "";
  }
}

class pattern_printer {
 public:
  constexpr pattern_printer(text& out, record_view record) : out_(out), record_(record) {}

  // An operator that binds less tightly than `context` goes in parentheses.
  OPSIG_DETAIL_COLD constexpr void print(node item, strength context = strength::either) {
    const std::string_view keyword = item.form().keyword;
    switch (item.form().kind) {
      case pattern_kind::unknown:
        out_ << '?';
        return;
      case pattern_kind::any:
        out_ << "any";
        return;
      case pattern_kind::dtypes:
        out_ << item.members();
        return;
      case pattern_kind::string:
        out_ << quoted{item.text()};
        return;
      case pattern_kind::number:
        out_ << item.number();
        return;
      case pattern_kind::floating:
        out_ << item.floating();
        return;
      case pattern_kind::pack:
        return print(item.first());
      case pattern_kind::integers:
        return print_shape(item.first());
      case pattern_kind::row:
        return print_items(item.first(), item.count());
      case pattern_kind::run:
        out_ << keyword;
        return;
      case pattern_kind::anchor:
        print(item.first(), strength::sum);
        out_ << keyword << name_in(record_, item);
        return;
      case pattern_kind::seq:
      case pattern_kind::opt:
      case pattern_kind::map:
        out_ << keyword;
        return print_list('<', item.first(), item.part_count(), '>', strength::sum);
      case pattern_kind::custom:
        out_ << '!' << item.text();
        if (item.part_count() != 0) print_list('<', item.first(), item.part_count(), '>', strength::sum);
        return;
      case pattern_kind::tensor:
        return print_tensor(item);
      case pattern_kind::alternatives:
        return print_alternatives(item);
      case pattern_kind::choice:
      case pattern_kind::operation:
        return print_operation(item, context);
      default:
        return print_use_of_name(item);
    }
  }

 private:
  OPSIG_DETAIL_COLD constexpr void print_items(node item, size_t count, strength context = strength::either) {
    for (size_t i = 0; i != count; ++i) {
      if (i != 0) out_ << ", ";
      print(item, context);
      item = item.next();
    }
  }
  constexpr void print_list(char open, node first, size_t count, char close, strength context = strength::either) {
    out_ << open;
    print_items(first, count, context);
    out_ << close;
  }

  OPSIG_DETAIL_COLD constexpr void print_tensor(node tensor) {
    print(tensor.element());
    if (tensor.has_brackets()) print_shape(tensor);
  }
  constexpr void print_shape(node tensor) {
    out_ << (tensor.op() == code::into ? "[into " : "[");
    print_items(tensor.first_item(), tensor.count(), strength::sum);
    out_ << ']';
  }

  OPSIG_DETAIL_COLD constexpr void print_alternatives(node all) {
    node choice = all.first();
    for (size_t i = 0; i != all.count(); ++i) {
      if (i != 0) out_ << " | ";
      print(choice, strength::sum);
      if (choice.op() == code::any_shape) out_ << "[*]";  // or its set would run into the next one
      choice = choice.next();
    }
  }

  OPSIG_DETAIL_COLD constexpr void print_use_of_name(node use) {
    const std::string_view keyword = use.form().keyword;
    const std::string_view name = name_in(record_, use);
    if (use.op() == code::attr_item) {
      out_ << name;
      print_list('[', use.first(), 1, ']');
    } else if (use.op() == code::dtype_attr_or) {
      out_ << name << " ?? ";
      print(use.first());
    } else if (keyword.empty() || keyword == "*") {
      out_ << keyword << name;
    } else if (keyword == "each" || keyword == "some" || keyword == "like") {
      out_ << keyword << ' ' << name;
    } else if (use.part_count() != 0) {
      out_ << keyword << '(' << name << ", ";
      print(use.first());
      out_ << ')';
    } else {
      out_ << keyword << '(' << name << ')';
    }
  }

  OPSIG_DETAIL_COLD constexpr void print_operation(node operation, strength context) {
    const code_form& form = operation.form();
    if (form.binds != strength::operand) return print_infix(operation, context);
    out_ << std::string_view(form.keyword);
    if (form.op == code::negate) return print(operation.first(), strength::operand);
    if (form.op == code::rows) return print_rows(operation);
    print_list('(', operation.first(), form.parts, ')');
  }
  constexpr void print_rows(node rows) {
    for (size_t i = 0; i != rows.count(); ++i) {
      out_ << (i == 0 ? "(" : "; ");
      print(rows.part(i));
    }
    out_ << ')';
  }

  // Operators group to the left, but for comparisons, which do not chain.
  constexpr void print_infix(node operation, strength context) {
    const code_form& form = operation.form();
    const bool parenthesised = form.binds < context;
    const std::string_view space = form.op == code::multiply ? "" : " ";
    if (parenthesised) out_ << '(';
    print(operation.part(0), form.binds == strength::comparison ? tighter(form.binds) : form.binds);
    out_ << space << std::string_view(form.keyword) << space;
    print(operation.part(1), tighter(form.binds));
    if (parenthesised) out_ << ')';
  }

  text& out_;
  record_view record_;
};

}  // namespace opsig::detail

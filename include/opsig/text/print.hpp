// The canonical text of a program.
#pragma once

#include <opsig/text/call_form.hpp>
#include <opsig/text/value_printer.hpp>

namespace opsig::inline v2 {
namespace detail {

class program_printer {
 public:
  program_printer(const program& source OPSIG_DETAIL_VIEWED, text& out OPSIG_DETAIL_VIEWED)
      : program_(source),
        out_(out),
        env_(source.ops()),
        lines_(out),
        values_(source, env_, lines_),
        forms_(source, env_) {}

  void print() {
    for (const statement& next : program_.statements()) {
      if (next.kind != statement_kind::host) break;
      declare(next);
    }
    env_.enter();
    print_statements({});
    lines_.finish();
  }

 private:
  void print_statements(block_id block) {
    for (const statement& next : program_.statements(block)) {
      if (!takes_operands(next.kind)) values_.release_held();
      switch (next.kind) {
        case statement_kind::call:
        case statement_kind::constant:
          print_call_statement(next);
          break;
        case statement_kind::returns:
          values_.take_held(next);
          values_.release_held();
          lines_.begin_line() << (next.operands.empty() ? "return" : "return ");
          print_items(out_, next.operands.size(), [&](size_t i) { values_.print_use(out_, next.operands[i]); });
          break;
        case statement_kind::function:
          print_function(next);
          break;
        case statement_kind::external:
          print_extern(next);
          break;
        case statement_kind::use:
          lines_.begin_line() << "use " << bare_or_quoted{next.name, is_dotted_name(next.name)};
          if (next.version != 0) out_ << '@' << next.version;
          env_.ops.add_use(next.name, next.version, env_.depth());
          break;
        case statement_kind::comment:
        case statement_kind::trailing_comment:
          lines_.comment(next.name, next.kind == statement_kind::trailing_comment);
          break;
        case statement_kind::blank_line:
          lines_.blank_line();
          break;
        case statement_kind::host:
          break;
      }
    }
    values_.release_held();
  }

  template <class Print>
  static void print_items(text& out, size_t count, const Print& print_item, size_t first = 0) {
    for (size_t i = 0; i < count; ++i) {
      if (i != 0) out << ", ";
      print_item(first + i);
    }
  }
  // With groups, an item for each field: a list in brackets, or the one item of a field that is not variadic.
  template <class Print>
  static void print_groups(text& out, size_t count, array_view<uint32_t> groups, const field_table& table,
                           const Print& print_item) {
    if (groups.empty()) return print_items(out, count, print_item);
    bool printed_list = false;
    size_t first = 0;
    for (size_t i = 0; i < groups.size() && (first < count || !printed_list); ++i) {
      const bool list = groups[i] != 1 || table[i].arity() == arity::variadic;
      printed_list = printed_list || list;
      out << (i == 0 ? "" : ", ") << (list ? "[" : "");
      print_items(out, groups[i], print_item, first);
      out << (list ? "]" : "");
      first += groups[i];
    }
  }
  void print_types(array_view<type> types) {
    print_each(out_ << '(', types);
    out_ << ')';
  }

  void declare(const statement& next) {
    const value_id v = next.results[0];
    const declaration declared{"", program_.type_of(v), next.has_signature, next.parameter_types, next.result_types};
    values_.place(v, env_.declare(key_of(program_.name_of(v)), declared));
  }
  OPSIG_DETAIL_NOINLINE void print_extern(const statement& next) {
    values_.print_definition(lines_.begin_line() << "extern ", next.results[0]);
    if (next.has_signature) {
      print_types(next.parameter_types);
      out_ << " -> ";
      print_types(next.result_types);
    } else if (const type& t = program_.type_of(next.results[0]); !t.is_unknown()) {
      out_ << ": " << t;
    }
    declare(next);
  }

  template <class Values>
  std::vector<const type*> types_of(const Values& values) const {
    std::vector<const type*> types;
    for (const value_id v : values) types.push_back(&program_.type_of(v));
    return types;
  }
  void print_parameters(block_id block) {
    const value_range parameters = program_.parameters(block);
    print_items(out_ << '(', parameters.size(), [&](size_t i) {
      values_.print_definition(out_, parameters[i]);
      out_ << ": " << program_.type_of(parameters[i]);
    });
    out_ << ')';
  }
  // `function` is the value whose body it is, if any.
  void print_body(block_id block, uint32_t first_number, slot function = no_slot) {
    lines_.open_block();
    env_.enter(function);
    for (const value_id parameter : program_.parameters(block)) values_.define(parameter);
    print_statements(block);
    env_.leave();
    lines_.close_block();
    values_.restart_numbers(first_number);
  }

  OPSIG_DETAIL_NOINLINE void print_function(const statement& next) {
    const value_id function = next.results[0];
    const block_id body = next.regions[0];
    lines_.set_apart();
    values_.print_definition(lines_.begin_line() << "func ", function);
    const uint32_t first_number = values_.next_number();
    print_parameters(body);
    if (next.has_signature) {
      out_ << " -> ";
      print_types(next.result_types);
    }
    const slot at = env_.define_callable(key_of(program_.name_of(function)), types_of(program_.parameters(body)),
                                         next.has_signature, next.result_types);
    values_.place(function, at);
    print_body(body, first_number, at);
    finish_function(env_.function_of(at), body);
    lines_.blank_line();
  }
  // Its errors change no type, and so nothing that is printed.
  OPSIG_DETAIL_NOINLINE void finish_function(function_index function, block_id body) {
    judgement ignored;
    env_.functions.judge_return(function, types_of(program_.returned(body)), {}, ignored);
    env_.functions.close(function, [](source_place /*place*/, const diagnostic& /*error*/) {});
  }

  static void print_group_sizes(text& out, const statement& next) {
    bool any = false;
    for (const auto& [kind, sizes] : {std::pair("inputs", next.input_groups), std::pair("outputs", next.output_groups),
                                      std::pair("regions", next.region_groups)}) {
      if (sizes.empty()) continue;
      print_each(out << (any ? ", " : "<") << kind << " = [", sizes);
      out << ']';
      any = true;
    }
    if (any) out << '>';
  }

  OPSIG_DETAIL_NOINLINE void print_call(text& out, const statement& next, const call_form& form) {
    if (form.raw) out << "raw ";
    if (next.kind == statement_kind::constant) {
      out << "const(" << next.attrs[0].value << ')';
      return;
    }
    if (next.callee)
      values_.print_use(out, next.callee);
    else
      out << bare_or_quoted{form.spelling, !form.raw};
    if (form.version != 0) out << '@' << form.version;
    if (form.raw) print_group_sizes(out, next);
    out << '(';
    const size_t start = out.size();
    print_groups(out, next.operands.size(), form.raw ? array_view<uint32_t>() : next.input_groups,
                 fields_of(next.op, field_kind::input), [&](size_t i) { values_.print_use(out, next.operands[i]); });
    for (const named_attr& attr : next.attrs) {
      if (out.size() != start) out << ", ";
      out << bare_or_quoted{attr.name, is_identifier(attr.name)} << " = " << attr.value;
    }
    out << ')';
  }

  // `written` is the type to write, if any.
  void print_target(value_id result, const type* written) {
    if (written != nullptr && program_.type_of(result).is_none() && values_.is_discarded(result)) {
      out_ << "none";
      return;
    }
    values_.print_definition(out_, result);
    if (written != nullptr) out_ << ": " << *written;
  }
  void print_targets(const statement& next, const call_form& form) {
    const auto written_type = [&](size_t i) -> const type* {
      if (form.raw) return &program_.type_of(next.results[i]);
      if (form.declared.empty() || form.declared[i].is_unknown()) return nullptr;
      return &form.declared[i];
    };
    const size_t start = out_.size();
    print_groups(out_, next.results.size(), form.raw ? array_view<uint32_t>() : next.output_groups,
                 fields_of(next.op, field_kind::output),
                 [&](size_t i) { print_target(next.results[i], written_type(i)); });
    if (out_.size() != start) out_ << " = ";
  }

  void print_regions(const statement& next, bool labelled) {
    group_sizes sizes;
    sizes.append(next.region_groups.data(), next.region_groups.size());
    if (labelled && sizes.empty()) sizes = implied_groups(next.op, field_kind::region, next.regions.size());
    size_t field = 0;
    for (const block_id region : next.regions) {
      while (labelled && field < sizes.size() && sizes[field] == 0) ++field;
      const bool has_label = labelled && field < sizes.size();
      if (has_label) {
        --sizes[field];
        out_ << ' ' << next.op.regions()[field].name();
      }
      const uint32_t first_number = values_.next_number();
      if (!program_.parameters(region).empty()) {
        if (!has_label) out_ << ' ';
        print_parameters(region);
      }
      print_body(region, first_number);
    }
  }

  OPSIG_DETAIL_NOINLINE void print_call_statement(const statement& next) {
    for (const value_id result : next.results) env_.names().expect(key_of(program_.name_of(result)));
    env_.functions.allow_checks_for(judgements_for_each_call * out_.size());
    const call_form form = next.kind == statement_kind::constant ? forms_.of_constant(next)
                                                                 : forms_.of_call(next, values_.slot_of(next.callee));
    const size_t depth = values_.take_held(next) + 1;
    if (!form.raw && form.declared.empty() && next.results.size() == 1 && next.regions.empty() &&
        next.output_groups.empty() && values_.can_hold(next.results[0], depth)) {
      scratch_.clear();
      print_call(scratch_, next, form);
      values_.hold(next.results[0], scratch_, depth);
    } else {
      values_.release_held();
      lines_.begin_line();
      print_targets(next, form);
      print_call(out_, next, form);
      if (!next.regions.empty()) print_regions(next, !form.raw && !next.callee);
    }
    for (const value_id result : next.results) values_.define(result);
  }

  // The most that choosing a form takes. Past the limit on checks, calls of functions are printed raw.
  static constexpr size_t judgements_for_each_call = 4;

  const program& program_;
  text& out_;
  environment env_;
  line_writer lines_;
  value_printer values_;
  form_chooser forms_;
  text scratch_;
};

inline text print_whole(const program& source) {
  if (!source.is_finished()) misuse("this program has a block that has not ended, or a region without a call");
  text out;
  program_printer(source, out).print();
  return out;
}

}  // namespace detail

// The canonical text of a program. Reading the text gives an equal program, with the same ops and host bindings.
[[nodiscard]] inline text print_program(const program& source) { return detail::once<&detail::print_whole>(source); }

}  // namespace opsig::inline v2

// Einsum: reads the equation, and matches its labels with the operands' dimensions.
#pragma once

#include <opsig/dialects/onnx/rules/arguments.hpp>

namespace opsig::onnx::detail {

// The subscripts of one operand or of the result. A label is its letter's distance from 'A'.
struct einsum_term {
  static constexpr size_t label_count = 'z' - 'A' + 1;

  constexpr einsum_term(rule_context& c, std::string_view spelling) {
    for (size_t i = 0; i < spelling.size() && c.ok(); ++i) {
      const char next = spelling[i];
      if (((next >= 'a' && next <= 'z') || (next >= 'A' && next <= 'Z')) && size < limits::rank) {
        labels[size++] = static_cast<std::uint8_t>(next - 'A');
      } else if (spelling.substr(i, 3) == "..." && !has_ellipsis) {
        has_ellipsis = true;
        before_ellipsis = size;
        i += 2;
      } else {
        c.fail("a term of the equation has up to ", limits::rank, " letters and at most one ellipsis, unlike '",
               spelling.substr(0, 100), "'");
      }
    }
    if (!has_ellipsis) before_ellipsis = size;
  }

  std::uint8_t labels[limits::rank]{};
  size_t size = 0;
  size_t before_ellipsis = 0;
  bool has_ellipsis = false;
};

// As in NumPy, a label and the ellipsis broadcast between operands, but not within one.
class einsum_labels {
 public:
  constexpr explicit einsum_labels(rule_context& c) : c_(c) {}

  constexpr void bind(const einsum_term& term, const type& operand) {
    if (operand.has_rank() && (term.has_ellipsis ? operand.rank() < term.size : operand.rank() != term.size))
      return c_.fail("the equation has ", term.size, " labels for ", operand);
    const size_t hidden = operand.has_rank() ? operand.rank() - term.size : 0;
    const auto dim_of = [&](size_t i) { return operand.dim(i < term.before_ellipsis ? i : i + hidden); };
    for (size_t i = 0; i < term.size; ++i) {
      const size_t label = term.labels[i];
      for (size_t earlier = 0; earlier < i; ++earlier)
        if (term.labels[earlier] == label) c_.require(dim_of(i), relation::equal, dim_of(earlier), "a diagonal's side");
      dims_.set(label, c_.broadcast({dims_[label]}, {dim_of(i)})[0]);
      ++uses_[label];
    }
    ellipsis_ = c_.broadcast(ellipsis_, operand.shape().slice(term.before_ellipsis, term.before_ellipsis + hidden));
    ellipsis_open_ = ellipsis_open_ || (term.has_ellipsis && !operand.has_rank());
  }

  // What an equation without an arrow gives: the ellipsis, then the labels that occur once, in alphabetical order.
  [[nodiscard]] constexpr text implied_result() const {
    text spelling("...");
    for (size_t label = 0; label < einsum_term::label_count; ++label)
      if (uses_[label] == 1) spelling << static_cast<char>('A' + label);
    return spelling;
  }

  constexpr void set_result(const einsum_term& term) {
    shape dims;
    for (size_t i = 0; i <= term.size; ++i) {
      if (term.has_ellipsis && i == term.before_ellipsis) dims.append(ellipsis_);
      if (i == term.size) break;
      const size_t label = term.labels[i];
      if (uses_[label] == 0)
        c_.fail("the result's label '", static_cast<char>('A' + label), "' is repeated, or in no operand");
      uses_[label] = 0;
      dims.push_back(dims_[label]);
    }
    if (!term.has_ellipsis || !ellipsis_open_) c_.set_shape(0, dims);
  }

 private:
  rule_context& c_;
  shape dims_ = shape::filled(einsum_term::label_count, 1);
  size_t uses_[einsum_term::label_count]{};
  shape ellipsis_;
  bool ellipsis_open_ = false;  // an operand of unknown rank has one
};

constexpr void infer_einsum(rule_context& c) {
  text packed;
  for (const char next : string_attr(c, "equation"))
    if (next != ' ') packed << next;
  const std::string_view equation = packed.view();
  size_t arrow = 0;
  while (arrow < equation.size() && equation.substr(arrow, 2) != "->") ++arrow;

  einsum_labels labels(c);
  size_t terms = 0;
  for (size_t begin = 0, end = 0; end <= arrow && c.ok(); ++end) {
    if (end != arrow && equation[end] != ',') continue;
    labels.bind({c, equation.substr(begin, end - begin)}, c.input(terms));
    ++terms;
    begin = end + 1;
  }
  if (terms != c.inputs().size())
    return c.fail("the equation has ", terms, " terms for ", c.inputs().size(), " operands");
  if (arrow != equation.size()) return labels.set_result({c, equation.substr(arrow + 2)});
  const text implied = labels.implied_result();
  labels.set_result({c, implied.view()});
}

}  // namespace opsig::onnx::detail

// The entries of a rewriter that make rewrites of an op: its body, and a folder of its constants.
#pragma once

#include <opsig/declare/staged.hpp>
#include <opsig/rewrite/replacement.hpp>
#include <opsig/rewrite/rewrite_def.hpp>

namespace opsig::inline v2 {
namespace detail::rewriting {

// "expand.nn.silu", at the place where the op was declared.
template <class Op>
constexpr rewrite_def rewrite_of_op(std::string_view verb) {
  const clause_list& op = def_access::clauses(Op::def);
  return rewrite_def(to_text(verb, '.', op.view(op.name)), op.where());
}

template <class Op>
constexpr rewrite_def expansion_of(std::string_view body) {
  rewrite_def made = rewrite_of_op<Op>("expand");
  if (body.empty()) body = staged<Op>.view().body();
  if (body.empty())
    def_access::clauses(made).note_misuse("the op has no .body; give it one, or write it as in expand<op, \"text\">");
  return made.template from<Op>().to(body);
}

template <replacement_function Folder>
constexpr void fold_if_constant(replacement& right) {
  for (const value_id operand : right.operands())
    if (operand && !right.constant_of(operand)) return right.refuse("an operand is no constant");
  Folder(right);
}

}  // namespace detail::rewriting

// The rewriter does not run the search while it compiles, and its verdicts are `open`. For rules that a test searches.
struct without_search {};

// Replaces each call of `Op` by its body, or by the one given here. The rewrite is named "expand." and the op's name.
template <op_type Op, fixed_string Body = "">
struct expand {
  // The rewrite that it stands for.
  static constexpr rewrite_def def = detail::rewriting::expansion_of<Op>(Body.view());
};

// Gives each call of `Op` whose operands are all constants to `Folder`. The rewrite is named "fold." and the op's name.
template <op_type Op, replacement_function Folder>
struct fold {
  // The rewrite that it stands for.
  static constexpr rewrite_def def =
      detail::rewriting::rewrite_of_op<Op>("fold").template from<Op>().to(&detail::rewriting::fold_if_constant<Folder>);
};

}  // namespace opsig::inline v2

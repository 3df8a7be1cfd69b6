// Holds what was inferred to the types that a file declares, which fill in what inference left unknown.
#pragma once

#include <opsig/facts/fresh_types.hpp>
#include <opsig/infer/unify.hpp>
#include <opsig/onnx/findings.hpp>
#include <opsig/onnx/graph.hpp>
#include <opsig/type/symbol_stack.hpp>

namespace opsig::inline v2::onnx::detail::models {

class declared_types {
 public:
  /// `used` has the symbols that already stand for a size.
  declared_types(opsig::detail::symbol_stack used, opsig::detail::reasoning::knowledge& known, findings& log)
      : used_(std::move(used)), known_(known), log_(log), own_symbols_(known.last_fresh()) {}

  /// `producer` is null for an input or an initializer. What a subgraph or a function declares may hold for only some
  /// of its runs, so it is used only where nothing is inferred.
  void apply_all(value& target, const proto::node* producer, bool in_subgraph) {
    for (const declaration* stated = target.notes.declared; stated != nullptr; stated = stated->next) {
      apply(target, *stated, producer, in_subgraph);
    }
  }

  void apply(value& target, const declaration& stated, const proto::node* producer, bool in_subgraph) {
    if (target.type == stated.type || target.type.is_none()) {
      return;
    }
    const place at = producer != nullptr ? place(*producer) : place(stated.noun, target.name);
    if (!compatible(target.type, stated.type)) {
      refuse(target, stated, at, in_subgraph);
    } else if (target.type.is_unknown()) {
      target.type = stated.type;
      used_.add_those_of(stated.type);
    } else if (!in_subgraph) {
      refine(target, stated, at);
    }
  }

 private:
  enum class backing : std::uint8_t { confirmed, trusted, refuted };

  void refuse(const value& target, const declaration& stated, const place& at, bool in_subgraph) {
    // Fresh symbols are shown only where the contradiction lies in them.
    const type plain = in_own_symbols(target.type);
    const type shown = compatible(plain, stated.type) ? target.type.without_values() : plain;
    const std::string message =
        say(stated.noun, ' ', quote(target.name), " is declared as ", stated.type, ", but is ", shown);
    if (in_subgraph && compatible(without_shapes(target.type), without_shapes(stated.type))) {
      log_.deviation(at, errc::type_mismatch, message);
    } else {
      log_.error(at, errc::type_mismatch, message);
    }
  }

  void refine(value& target, const declaration& stated, const place& at) {
    backing worst = backing::confirmed;
    const type refined = filled_in(target.type, stated.type, worst);
    if (worst == backing::refuted) {
      return refuse(target, stated, at, false);
    }
    if (worst == backing::trusted && at.node != nullptr) {
      log_.trust(at, say(stated.noun, ' ', quote(target.name), " is declared as ", stated.type,
                         ", which is taken on trust: inference gives only ", in_own_symbols(target.type)));
    }
    target.type = refined;
  }

  /// The types are compatible. An inferred symbol is kept even against a number, which may date from a fixed batch
  /// size.
  type filled_in(const type& inferred, const type& declared, backing& worst) {
    if (declared.is_unknown()) {
      return inferred;
    }
    if (inferred.kind() == type_kind::seq || inferred.kind() == type_kind::opt) {
      const type item = filled_in(inferred.param(0), declared.param(0), worst);
      return inferred.kind() == type_kind::seq ? type::seq(item) : type::opt(item);
    }
    if (!inferred.is_unknown() && (!inferred.is_tensor() || (inferred.is_static() && inferred.element()))) {
      return inferred;
    }
    const dtype element = inferred.element() ? inferred.element() : declared.element();
    if (!inferred.has_rank()) {
      worst = (std::max)(worst, declared.has_rank() ? backing::trusted : backing::confirmed);
      used_.add_those_of(declared);
      return inferred.is_unknown() ? declared : declared.with_element(element);
    }
    shape dims = inferred.shape();
    for (std::size_t i = 0; i < dims.size(); ++i) {
      if (is_open(dims[i]) && declared.dim(i).is_known()) {
        worst = (std::max)(worst, adopt(dims[i], declared.dim(i)));
        dims.set(i, declared.dim(i));
      }
    }
    return type::tensor(element, dims);
  }

  [[nodiscard]] type in_own_symbols(const type& inferred) const {
    return opsig::detail::without_fresh_symbols(inferred.without_values(), own_symbols_);
  }

  [[nodiscard]] bool is_open(const dim& size) const {
    return !size.is_known() || opsig::detail::has_fresh_symbol(size, own_symbols_);
  }

  /// A symbol that nothing else uses only gives the size a name, and claims nothing.
  backing adopt(const dim& inferred, const dim& declared) {
    if (!declared.is_constant() && !used_.contains(declared)) {
      used_.push(declared);
      known_.learn(condition(inferred, relation::equal, declared), opsig::detail::reasoning::standing::given,
                   [] { return "the model"; });
      return backing::confirmed;
    }
    const truth is_equal = known_.decide(inferred, relation::equal, declared);
    if (is_equal == truth::maybe) {
      return backing::trusted;
    }
    return is_equal == truth::yes ? backing::confirmed : backing::refuted;
  }

  opsig::detail::symbol_stack used_;
  opsig::detail::reasoning::knowledge& known_;
  findings& log_;
  std::size_t own_symbols_;  ///< fresh symbols up to this number are names that the file uses
};

}  // namespace opsig::inline v2::onnx::detail::models

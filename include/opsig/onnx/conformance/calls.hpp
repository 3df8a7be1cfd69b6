// A node against the form of its op. Inference reports most of this better, so that is said here only where it never
// goes.
#pragma once

#include <algorithm>
#include <opsig/onnx/conformance/attributes.hpp>

namespace opsig::inline v2::onnx::detail::models::conformance {

/// How a model gives the attribute; unset where ONNX has no such kind.
inline proto::attribute_kind kind_in_file(const attr_field& field) {
  using kind = proto::attribute_kind;
  switch (field.kind()) {
    case attr_kind::boolean:
    case attr_kind::integer:
    case attr_kind::dtype:
      return kind::integer;
    case attr_kind::integers:
      return kind::integers;
    case attr_kind::floating:
      return kind::real;
    case attr_kind::floats:
      return kind::reals;
    case attr_kind::string:
      return kind::string;
    case attr_kind::strings:
      return kind::strings;
    case attr_kind::tensor:
      return field.name() == "sparse_value" ? kind::sparse_tensor : kind::tensor;
    case attr_kind::type:
      return kind::type;
    default:
      return kind::unset;
  }
}

/// ONNX's schema lets this one op have attributes that it does not declare.
inline bool takes_any_attribute(const signature& op) { return op.name() == "onnx.LayerNormalization"; }

inline bool is_empty_window(const proto::attribute& given) {
  const std::string_view name = given.name;
  return given.count == 0 && (name == "kernel_shape" || name == "strides" || name == "dilations" || name == "pads");
}

/// A flag that decides a shape, with a value that the specification does not explain.
inline bool is_unclear_flag(const proto::attribute& given) {
  if (given.kind != proto::attribute_kind::integer) {
    return false;
  }
  const std::int64_t value = given.as<std::int64_t>()[0];
  const std::string_view name = given.name;
  return value != 0 && value != 1 && (name == "keepdims" || name == "noop_with_empty_axes" || name == "allowzero");
}

class call_check {
 public:
  call_check(const context& in, const proto::node& node, const signature& op) : in_(in), node_(node), op_(op) {}

  /// False for most nodes, whose op then need not be looked up.
  static bool is_needed(const context& in, const proto::node& node) {
    const auto skips_one = [](std::span<const std::string_view> names) {
      return std::ranges::any_of(names, &std::string_view::empty);
    };
    return !in.is_inferred || !node.attributes.empty() || node.outputs.size() > 1 || skips_one(node.inputs) ||
           skips_one(node.outputs);
  }

  void run() const {
    check_names(node_.inputs, op_.inputs(), errc::operand_count, "input");
    check_names(node_.outputs, op_.outputs(), errc::result_count, "output");
    check_all_or_one_output();
    for (const proto::attribute& given : node_.attributes) {
      check_given(given);
      check_value(given);
    }
    if (!in_.is_inferred) {
      require_given(op_.attrs());
      require_given(op_.regions());
    }
  }

 private:
  template <class... Parts>
  void report(bool inference_does, errc code, const Parts&... parts) const {
    if (!inference_does || !in_.is_inferred) {
      in_.log.deviation(node_, code,
                        say(op_.name(), ": ", parts..., in_.is_inferred ? "" : "; nothing calls this function"));
    }
  }

  template <class Fields>
  void check_names(std::span<const std::string_view> names, const Fields& fields, errc code,
                   std::string_view noun) const {
    std::size_t named = names.size();
    while (named > 0 && names[named - 1].empty()) {
      --named;
    }
    const bool is_open = !fields.empty() && fields[fields.size() - 1].is_variadic();
    if (!is_open && names.size() > fields.size()) {
      report(named > fields.size(), code, "expected at most ", opsig::detail::counted{fields.size(), noun}, ", found ",
             names.size(), named < names.size() ? ", counting empty names" : "");
    }
    for (const auto field : fields) {
      const std::size_t at = field.index();
      if (field.is_variadic() && field.min_count() != 0 && names.size() < at + field.min_count()) {
        report(true, code, noun, ' ', quote(field.name()), " needs at least ", field.min_count());
      } else if (field.is_required() && (at >= named || names[at].empty())) {
        // Inference takes an output without a name for one that nothing uses.
        report(at >= named || code == errc::operand_count, code, noun, ' ', quote(field.name()),
               " is not optional, so it needs a name");
      }
    }
  }

  /// No other schema of ONNX has gaps in its numbers of outputs.
  void check_all_or_one_output() const {
    const std::size_t count = node_.outputs.size();
    const std::size_t all = op_.outputs().size();
    if (count > 1 && count < all && op_.name() == "onnx.BatchNormalization") {
      report(false, errc::result_count, "expected 1 or ", all, " outputs, found ", count);
    }
  }

  void check_value(const proto::attribute& given) const {
    if (!given.reference.empty() || !op_.name().starts_with("onnx.")) {
      return;
    }
    if (is_empty_window(given)) {
      report(false, errc::attribute_value, "attribute ", quote(given.name), " is empty, and is read as left out");
    } else if (is_unclear_flag(given)) {
      in_.log.warn(node_, errc::attribute_value,
                   say(op_.name(), ": attribute ", quote(given.name),
                       " is neither 0 nor 1; it is read as 1, but onnxruntime reads it as 0"));
    }
  }

  void check_given(const proto::attribute& given) const {
    using kind = proto::attribute_kind;
    const bool is_reference = !given.reference.empty();
    const attr_field field = op_.attrs().find(given.name);
    if (!field && !op_.regions().find(given.name)) {
      if (!is_private(given) && !takes_any_attribute(op_)) {
        report(!is_reference, errc::unknown_attribute, "there is no attribute ", quote(given.name));
      }
      return;
    }
    const kind expected = field ? kind_in_file(field) : kind::graph;
    if (given.kind == expected || expected == kind::unset || given.kind == kind::unset || (!field && is_graph(given))) {
      return;
    }
    const auto is = [&](kind found, kind wanted) { return given.kind == found && expected == wanted; };
    const bool converts = given.count == 0 || is(kind::integer, kind::real) || is(kind::integers, kind::reals) ||
                          is(kind::tensor, kind::sparse_tensor) || is(kind::sparse_tensor, kind::tensor);
    report(!converts && !is_reference, errc::attribute_kind, "attribute ", quote(given.name), " must have the type ",
           kind_name(expected), ", not ", kind_name(given.kind));
  }

  template <class Fields>
  void require_given(const Fields& fields) const {
    for (const auto field : fields) {
      if (field.is_required() && std::ranges::count(node_.attributes, field.name(), &proto::attribute::name) == 0) {
        report(true, errc::missing_attribute, "attribute ", quote(field.name()), " is required");
      }
    }
  }

  const context& in_;
  const proto::node& node_;
  const signature& op_;
};

}  // namespace opsig::inline v2::onnx::detail::models::conformance

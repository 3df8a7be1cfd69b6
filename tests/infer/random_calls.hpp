// Seeded ops and calls for the property tests.
#pragma once

#include <memory>
#include <opsig/opsig.hpp>
#include <random>
#include <string>
#include <vector>

struct random_call {
  std::vector<opsig::type> inputs;
  std::vector<opsig::type> results;
  std::vector<opsig::named_attr> attrs;

  [[nodiscard]] opsig::call view() const { return {.inputs = inputs, .attrs = attrs, .results = results}; }
  void print(opsig::text& out) const {
    for (const opsig::type& input : inputs) out << input << ' ';
    for (const opsig::named_attr& attr : attrs) out << attr.name << '=' << attr.value << ' ';
    for (const opsig::type& result : results) out << "-> " << result;
  }
};

class random_calls {
  using choices = std::initializer_list<const char*>;

 public:
  explicit random_calls(unsigned seed) : random_(seed) {}

  // Valid until the next op is made.
  opsig::op_view op() {
    opsig::op_def def = definition();
    while (opsig::detail::stage(def).size == 0) def = definition();
    // Only now, or the result could have variables that nothing binds.
    if (below(5) == 0) def.infer(below(2) == 0 ? halve_last : copy_first);
    *staged_ = opsig::detail::stage(def);
    return staged_->view();
  }

  // For the last op. Most of its operands have a rank that the op's patterns allow.
  random_call call(choices sizes, choices elements) {
    random_call made;
    for (const opsig::input_field input : staged_->view().inputs())
      for (size_t left = input.is_variadic() ? below(4) : 1; left != 0; --left)
        made.inputs.push_back(value_for(input.pattern(), sizes, elements));
    if (below(4) == 0) made.results.push_back(value_for(staged_->view().outputs()[0].pattern(), sizes, elements));
    if (below(2) == 0) made.attrs.push_back({"n", below(4)});
    if (below(2) == 0) made.attrs.push_back({"axis", static_cast<int>(below(4)) - 2});
    return made;
  }

  size_t below(size_t limit) { return random_() % limit; }
  std::string pick(choices all) { return all.begin()[below(all.size())]; }

 private:
  static void halve_last(opsig::rule_context& call) {
    opsig::shape dims = call.input("a").shape();
    if (dims.empty()) return;
    dims.set(dims.size() - 1, dims[dims.size() - 1] / 2 - 1);
    call.set_shape(0, dims);
  }
  static void copy_first(opsig::rule_context& call) { call.set_result(0, call.input("a")); }

  opsig::op_def definition() {
    opsig::op_def def = opsig::op("t.random");
    def.type_var("T").type_var("V", "f32[2, ?] | f32[?, 3] | i8[*]").attr("n", 2).attr("axis", 0).attr("pads", {1, 2});
    def.input("a", pick({"T[N, M]", "T[N, M]", "T[..., N, M]", "T[...]", "T[N, M, *S]", "T[*S, N@axis, *R]"}));
    if (below(3) == 0)
      def.variadic_input("b", pattern());
    else
      def.input("b", pattern());
    if (below(2) == 0) def.input("c", pattern());
    if (below(2) == 0) def.where(condition(2));
    return def.output("y", below(4) == 0 ? "T" : tensor());
  }

  std::string pattern() {
    switch (below(12)) {
      case 0:
        return pick({"V", "T[N, 2] | T[N, 3]", "f32[2] | f32[3]", "!vec<T, N>", "!vec<f32, 2> | !vec<f32, 3>"});
      case 1:
        return pick({"T[into N, M]", "T[into ...]", "T[*S, each K@axis, *R]", "T[*pads]", "T[*S, *Q]"});
      case 2:
      case 3:
        return "T[...]";
      default:
        return tensor();
    }
  }
  std::string tensor() {
    std::string source = pick({"T[", "T[", "f32[", "T[..., ", "T[*S, "});
    for (size_t left = 1 + below(2); left != 0; --left) {
      source += below(2) == 0 ? expression(2) : pick({"N", "M", "2"});
      source += left == 1 ? "]" : ", ";
    }
    return source;
  }
  // The braces fix the order in which the parts draw their numbers.
  static std::string joined(std::initializer_list<std::string> parts) {
    std::string all;
    for (const std::string& part : parts) all += part;
    return all;
  }
  std::string condition(int depth) {
    if (depth > 1 && below(2) == 0) return joined({condition(depth - 1), pick({" && ", " || "}), condition(depth - 1)});
    return joined({expression(depth - 1), pick({" == ", " != ", " < ", " <= ", " > ", " >= "}), expression(0)});
  }
  std::string expression(int depth) {
    if (depth <= 0 || below(4) == 0) return pick({"N", "N", "M", "M", "0", "1", "2", "3", "n", "pads[n]"});
    switch (below(6)) {
      case 0:
        return joined({"if(", condition(1), ", ", expression(depth - 1), ", ", expression(0), ")"});
      case 1:
        return joined({pick({"min(", "max("}), expression(depth - 1), ", ", expression(0), ")"});
      case 2:
        return joined({"(", condition(1), ")"});
      default:
        return joined({"(", expression(depth - 1), pick({" + ", " - ", "*", " / ", " % "}), expression(0), ")"});
    }
  }

  opsig::type value_for(opsig::pattern wanted, choices sizes, choices elements) {
    if (wanted.kind() == opsig::pattern_kind::alternatives) wanted = wanted.part(0);
    if (wanted.kind() == opsig::pattern_kind::custom) return *opsig::parse_type("!vec<f32, " + pick(sizes) + ">");
    size_t rank = wanted.has_shape() ? 0 : 2;
    for (size_t i = 1; i < wanted.part_count(); ++i) rank += wanted.part(i).is_run() ? below(3) : 1;
    std::string source = pick(elements) + "[";
    for (size_t i = 0; i != rank; ++i) source += (i == 0 ? "" : ", ") + pick(sizes);
    return *opsig::parse_type(source + "]");
  }

  std::mt19937 random_;
  std::unique_ptr<opsig::detail::staged_op> staged_ = std::make_unique<opsig::detail::staged_op>();
};

// The first byte chooses the parser: ':' a type, '=' an attribute, '!' an op's patterns, and any other a program.
#include <opsig/declare/op_compiler.hpp>

#include "support.hpp"

namespace {

void require(bool holds, std::string_view what) {
  if (holds) return;
  (void)std::fprintf(stderr, "%.*s\n", static_cast<int>(what.size()), what.data());
  std::abort();
}

template <class Parse>
void read_value(std::string_view source, Parse parse) {
  const auto value = parse(source);
  if (!value) return require(!str(value.error()).empty(), "an error has no message");
  const auto again = parse(str(*value));
  require(again && *again == *value, "does not read back: " + str(*value));
}

void read_program(std::string_view source) {
  const opsig::declaration host[] = {{.name = "host"}};
  const opsig::parse_options options{.host = host};
  const opsig::parsed_program parsed = read_text(source, options);
  require(parsed.report.is_complete() || !str(parsed.report).empty(), "something was lost in silence");
  if (!parsed.report.is_complete()) return;
  const std::string fault = round_trip_fault(parsed.program, options);
  require(fault.empty(), fault);
  require(!parsed || read_text(printed(parsed.program), options), "a valid program prints as an invalid one");
}

// Each line is a letter that says what it is, then a pattern, or a part of a call.
void read_op(std::string_view source) {
  using opsig::dsl::from_caller;
  const auto def = std::make_unique<opsig::op_def>(opsig::op("fuzz.op"));
  def->attr("axis", 0).attr("pads", {1, 2}).optional_attr<opsig::dtype>("to");
  std::vector<opsig::type> operands;
  std::vector<opsig::type> results;
  std::vector<opsig::named_attr> attrs;
  for (int line = 0; source.size() > 1; ++line) {
    const char kind = source[0];
    const std::string_view rest = source.substr(1, source.find('\n', 1) - 1);
    source.remove_prefix(std::min(source.size(), rest.size() + 2));
    const std::string name = "f" + std::to_string(line);
    if (kind >= 'T' && kind <= 'V') def->type_var(std::string(1, kind), rest);
    if (kind == 'i') def->input(name, rest);
    if (kind == 'j') def->optional_input(name, rest);
    if (kind == 'I') def->variadic_input(name, rest);
    if (kind == 'o') def->output(name, rest);
    if (kind == 'p') def->optional_output(name, rest);
    if (kind == 'c') def->output(name, rest, from_caller);
    if (kind == 'O') def->variadic_output(name, rest);
    if (kind == 'n') def->variadic_output(name, "f32[]", opsig::dsl::times(rest));
    if (kind == 'w') def->where(rest);
    if (const auto t = opsig::parse_type(rest); t && (kind == 'x' || kind == 'y'))
      (kind == 'x' ? operands : results).push_back(*t);
    if (const auto value = opsig::parse_attribute(rest); value && kind >= '1' && kind <= '3')
      attrs.push_back({kind == '1' ? "axis" : kind == '2' ? "pads" : "to", *value});
  }
  std::vector<char> record(opsig::detail::max_record_size);
  std::vector<opsig::detail::rule> rules(opsig::detail::max_rules);
  opsig::text mistake;
  opsig::detail::op_compiler compiler(opsig::detail::def_access::clauses(*def), record.data(), rules.data(), mistake);
  const size_t size = compiler.run();
  if (size == 0) return require(!compiler.explain().note().empty(), "a refusal has no reason");
  // Exactly as long as the record, so that a sanitizer sees any read past it.
  const std::vector<char> exact(record.data(), record.data() + size);
  const opsig::op_view op(opsig::signature({exact.data()}, rules.data()));
  require(str(op).starts_with("fuzz.op"), "a signature does not print");
  const opsig::inference inferred = op.infer(opsig::call{.inputs = operands, .attrs = attrs, .results = results});
  require(!str(inferred).empty(), "an outcome does not print");
  for (const opsig::type& result : inferred) require(result.is_valid(), "inference gave " + str(result));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  if (input.starts_with(':'))
    read_value(input.substr(1), opsig::parse_type);
  else if (input.starts_with('='))
    read_value(input.substr(1), opsig::parse_attribute);
  else if (input.starts_with('!'))
    read_op(input.substr(1));
  else
    read_program(input);
  return 0;
}

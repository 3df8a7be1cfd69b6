#include "support.hpp"

#include "ops.hpp"

opsig::registry_view test_ops() { return text_ops::registry; }

opsig::parsed_program read_text(std::string_view source, const opsig::parse_options& options) {
  return opsig::parse_program(source, test_ops(), options);
}

std::string printed(const opsig::program& program) { return std::string(opsig::print_program(program).view()); }

std::string formatted(std::string_view source, const opsig::parse_options& options) {
  const opsig::parsed_program parsed = read_text(source, options);
  return parsed ? printed(parsed.program) : str(parsed.report);
}

std::string type_in(std::string_view source, std::string_view name, const opsig::parse_options& options) {
  const opsig::parsed_program parsed = read_text(source, options);
  if (!parsed) return str(parsed.report);
  std::string found = "no such value";
  for (const opsig::value_id value : parsed.program.values())
    if (parsed.program.name_of(value) == name) found = str(parsed.program.type_of(value));
  return found;
}

std::string errors_in(std::string_view source, const opsig::parse_options& options) {
  const opsig::parsed_program parsed = read_text(source, options);
  std::string all;
  for (const opsig::source_error& error : parsed.report)
    all += (all.empty() ? "" : ", ") + str(error.where()) + ' ' + std::string(code_name(error.code()));
  return all;
}

std::string round_trip_fault(const opsig::program& program, const opsig::parse_options& options) {
  const std::string first = printed(program);
  const opsig::parsed_program again = read_text(first, options);
  if (!again.report.is_complete()) return first + "does not read:\n" + str(again.report);
  const std::string second = printed(again.program);
  if (again.program != program) return first + "reads as another program:\n" + second;
  return first == second ? "" : first + "prints differently the second time:\n" + second;
}

#include <opsig/text.hpp>

#include "passes.hpp"

std::string tiny::format_program(std::string_view source, opsig::registry_view ops) {
  if (const opsig::program_report checked = opsig::check_program(source, ops); !checked)
    return std::string(opsig::to_text(checked.error()).view());
  const opsig::parsed_program parsed = opsig::parse_program(source, ops);
  const opsig::text printed = opsig::print_program(parsed.program);
  const bool reads_back = opsig::parse_program(printed.view(), ops).program == parsed.program;
  return reads_back ? std::string(printed.view()) : "it reads back differently";
}

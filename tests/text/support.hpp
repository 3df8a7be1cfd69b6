// The parser and the printer, compiled once for all tests.
#pragma once

#include <opsig/text.hpp>
#include <string>

opsig::registry_view test_ops();
opsig::parsed_program read_text(std::string_view source, const opsig::parse_options& options = {});
std::string printed(const opsig::program& program);

template <class... Parts>
std::string str(const Parts&... parts) {
  return std::string(opsig::to_text(parts...).view());
}

// The canonical text of a source without errors; otherwise its report.
std::string formatted(std::string_view source, const opsig::parse_options& options = {});
// The type of the last value of this name, or the report.
std::string type_in(std::string_view source, std::string_view name, const opsig::parse_options& options = {});
// "line:column code" for each error.
std::string errors_in(std::string_view source, const opsig::parse_options& options = {});

// What goes wrong when the program is printed and read again; empty if nothing does.
std::string round_trip_fault(const opsig::program& program, const opsig::parse_options& options = {});

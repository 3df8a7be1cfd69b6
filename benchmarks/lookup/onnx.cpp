#include <onnx/defs/schema.h>

#include "finder.hpp"

bench::finder bench::onnx_finder(const names& ops) {
  const std::string domain;
  for (const std::string& name : ops) {
    onnx::RegisterSchema(onnx::OpSchema().SetName(name).SetDomain(domain).SinceVersion(1));
  }
  return counting([domain](const std::string& name) { return onnx::OpSchemaRegistry::Schema(name, domain); });
}

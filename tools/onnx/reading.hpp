// The parts of the library's model reader that the files of this folder use.
#pragma once

#include <opsig/onnx/convert.hpp>
#include <opsig/onnx/findings.hpp>
#include <opsig/onnx/name_table.hpp>

namespace opsig::onnx_tool {

namespace models = onnx::detail::models;
namespace limits = models::limits;
namespace proto = models::proto;

using models::check_abandoned;
using models::converter;
using models::findings;
using models::name_table;
using models::place;
using models::quote;
using models::same_name;
using models::say;

}  // namespace opsig::onnx_tool

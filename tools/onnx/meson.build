opsig_onnx_tool = static_library(
  'opsig_onnx_tool',
  'callees.cpp',
  'check.cpp',
  'convert.cpp',
  'declared_types.cpp',
  'decode.cpp',
  'decode_tensor.cpp',
  'decode_type.cpp',
  'findings.cpp',
  'infer.cpp',
  'mapped_file.cpp',
  'region_arguments.cpp',
  'registry.cpp',
  'resolve.cpp',
  dependencies: opsig_dep,
)

opsig_onnx_tool_dep = declare_dependency(link_with: opsig_onnx_tool, include_directories: '..', dependencies: opsig_dep)

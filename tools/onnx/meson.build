opsig_onnx_registry = static_library('opsig_onnx_registry', 'registry.cpp', 'runtime_registry.cpp', dependencies: opsig_compiled_dep)

# Built as one unit: apart, each of these files would compile the same parts of the core again.
opsig_onnx_tool = static_library(
  'opsig_onnx_tool',
  'check.cpp',
  'format.cpp',
  'output.cpp',
  'rewrite.cpp',
  'rule_choice.cpp',
  dependencies: opsig_compiled_dep,
  link_with: opsig_onnx_registry,
  override_options: ['unity=on', 'unity_size=10'],
)

opsig_onnx_tool_dep = declare_dependency(link_with: opsig_onnx_tool, include_directories: '..', dependencies: opsig_compiled_dep)

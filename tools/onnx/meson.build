opsig_onnx_registry = static_library('opsig_onnx_registry', 'registry.cpp', 'runtime_registry.cpp', dependencies: engine_dep)

# Built as one unit: apart, each of these files would compile the same parts of the core again.
opsig_onnx_tool = static_library(
  'opsig_onnx_tool',
  'check.cpp',
  'format.cpp',
  'output.cpp',
  'rewrite.cpp',
  'rule_choice.cpp',
  dependencies: engine_dep,
  link_with: opsig_onnx_registry,
  override_options: ['unity=on', 'unity_size=10'],
)

opsig_onnx_tool_dep = declare_dependency(link_with: opsig_onnx_tool, include_directories: '..', dependencies: engine_dep)

# Symbols of the static libraries stay hidden, so that a plugin's own are never taken for them.
opsig_onnx_library = shared_library(
  'opsig_onnx',
  'python_library.cpp',
  dependencies: [opsig_onnx_tool_dep, dl_dep, threads_dep],
  gnu_symbol_visibility: 'inlineshidden',
  link_args: cpp.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  install: true,
)
docs_targets += opsig_onnx_library

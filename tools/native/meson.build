# Symbols of the static libraries stay hidden, so that a plugin's own are never taken for them.
# Built as one unit: apart, each of these files would compile the same parts of the core again.
opsig_native_library = shared_library(
  'opsig_native',
  'models.cpp',
  'programs.cpp',
  'table.cpp',
  dependencies: [opsig_onnx_tool_dep, dl_dep, threads_dep],
  gnu_symbol_visibility: 'inlineshidden',
  link_args: cpp.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  override_options: 'unity=on',
  install: true,
)
docs_targets += opsig_native_library

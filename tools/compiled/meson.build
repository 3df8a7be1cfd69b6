# The library's run-time code, compiled once. It is built only if something links it.
compiled_sources = files('engine.cpp', 'facts.cpp', 'rewrite.cpp', 'text.cpp')
compiled_library = static_library(
  'opsig-compiled',
  compiled_sources,
  cpp_args: '-DOPSIG_COMPILED',
  dependencies: opsig_dep,
  pic: true,
  build_by_default: get_option('install_compiled'),
  install: get_option('install_compiled'),
)
opsig_compiled_dep = declare_dependency(
  compile_args: '-DOPSIG_COMPILED',
  link_with: compiled_library,
  dependencies: opsig_dep,
)
meson.override_dependency('opsig-compiled', opsig_compiled_dep)

# CMake's target builds these with the flags of the project that uses it.
install_data(compiled_sources, install_dir: get_option('datadir') / 'opsig/compiled')

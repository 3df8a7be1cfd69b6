compiler_library = static_library(
  'tiny_compiler',
  ['analysis.cpp', 'constants.cpp', 'cpu.cpp', 'graph.cpp', 'interpreter.cpp', 'mlp.cpp', 'passes.cpp'],
  dependencies: opsig_compiled_dep,
  pic: true,
)
compiler_dep = declare_dependency(include_directories: '.', link_with: compiler_library, dependencies: opsig_compiled_dep)
compiler_demo = executable('compiler_demo', 'main.cpp', dependencies: compiler_dep)
docs_targets += compiler_demo

if fs.exists('numpy/meson.build')
  subdir('numpy')
endif

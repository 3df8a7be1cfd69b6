test('example compiler', executable('compiler_tests', 'compiler.cpp', 'random_graphs.cpp', dependencies: [test_dep, compiler_dep]), suite: 'examples')
test(
  'example programs',
  python,
  args: [files('programs.py'), meson.global_build_root(), compiler_demo, intrinsics_demo, scalar_demo],
  suite: 'examples',
)

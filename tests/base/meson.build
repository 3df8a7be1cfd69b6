test('base', executable('base_tests', 'builtins.cpp', 'text.cpp', dependencies: test_dep), suite: 'base')

# Without test_dep, whose engine is compiled with the builtins. The fallback has no pragma to silence a warning.
fallback_tests = executable(
  'fallback_tests',
  'builtins.cpp',
  'fallback.cpp',
  cpp_args: ['-DOPSIG_DETAIL_GNU=0', cpp.get_supported_arguments('-Wno-non-template-friend')],
  include_directories: '..',
  link_with: catch2_main,
  dependencies: [opsig_dep, catch2_dep],
)
test('standard fallback', fallback_tests, suite: 'base')

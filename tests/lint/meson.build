# The dialect is linted where the command's build has compiled it anyway.
lint_tests = executable(
  'lint_tests',
  'lint.cpp',
  cpp_args: build_tools ? ['-DWITH_ONNX'] : [],
  include_directories: '../../examples',
  dependencies: [test_dep, build_tools ? opsig_onnx_tool_dep : []],
)
test('lint', lint_tests, suite: 'lint')
test('lint mistakes', python, args: [compile_fail, files('mistakes.cpp')], suite: 'lint')

# With libFuzzer it needs that build's coverage counters, which any sanitized program can link.
text_support = static_library(
  'text_support',
  'support.cpp',
  dependencies: [opsig_dep, fuzz_dep.partial_dependency(compile_args: true)],
)

text_tests = executable(
  'text_tests',
  'errors.cpp',
  'functions.cpp',
  'printing.cpp',
  'reading.cpp',
  'round_trip.cpp',
  'user_ir.cpp',
  'whole.cpp',
  cpp_args: '-DSAMPLE_PATH="@0@"'.format(meson.current_source_dir() / 'sample.ops'),
  link_with: text_support,
  dependencies: test_dep,
)
test('text', text_tests, suite: 'text')
test('text at compile time', python, args: [compile_fail, files('compile_time.cpp')], suite: 'text')
if build_tools and not sanitized
  test('text growth', python, args: [files('growth.py'), opsig_cli], suite: ['text', 'once'])
endif

fuzz_text = executable('fuzz_text', 'fuzz.cpp', link_with: text_support, dependencies: fuzz_dep)
test('text corpus', fuzz_text, args: [fuzz_args, meson.current_source_dir() / 'corpus'], suite: 'text')

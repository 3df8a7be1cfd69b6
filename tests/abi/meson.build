# The same object goes into the plugin and into the test program, which compares the two.
sample_ops = static_library(
  'sample_objects',
  'sample_plugin.cpp',
  dependencies: opsig_dep,
  gnu_symbol_visibility: 'inlineshidden',
  pic: true,
)
sample_plugin = shared_module('sample_ops', link_whole: sample_ops)

abi_tests = executable(
  'abi_tests',
  ['implementations.cpp', 'load.cpp', 'plugin_path.cpp'],
  dependencies: test_dep,
  link_with: sample_ops,
)
test('abi', abi_tests, env: {'OPSIG_SAMPLE_PLUGIN': sample_plugin.full_path()}, depends: sample_plugin, suite: 'abi')

consumer = executable(
  'consumer',
  'consumer.c',
  include_directories: '../../include',
  dependencies: dl_dep,
  override_options: 'c_std=c99',
  link_language: sanitized ? 'cpp' : 'c',
)
test('from C', consumer, args: sample_plugin, suite: 'abi')

if not sanitized
  test('start-up', python, args: [files('start_up.py'), sample_plugin], suite: ['abi', 'once'])
endif

if other_cxx.found()
  other_plugin = custom_target(
    input: 'sample_plugin.cpp',
    output: 'libsample_ops_other.so',
    depfile: 'libsample_ops_other.d',
    command: [
      other_cxx,
      ['-std=c++20', '-fno-exceptions', '-fno-rtti', '-fvisibility=hidden', '-shared', '-fPIC'],
      ['-I', meson.project_source_root() / 'include', '-MD', '-MF', '@DEPFILE@', '@INPUT@', '-o', '@OUTPUT@'],
    ],
    build_by_default: true,
  )
  test(
    'a plugin from the other compiler',
    abi_tests,
    args: '[file]',
    env: {'OPSIG_SAMPLE_PLUGIN': other_plugin.full_path()},
    depends: other_plugin,
    suite: 'abi',
  )
endif

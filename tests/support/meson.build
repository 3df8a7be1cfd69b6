catch2_main = static_library('catch2_main', 'main.cpp', dependencies: catch2_dep, override_options: 'optimization=0')
test_dep = declare_dependency(
  include_directories: '..',
  link_with: catch2_main,
  dependencies: [opsig_compiled_dep, catch2_dep, threads_dep, dl_dep],
)

compile_fail = files('compile_fail.py')

# ThreadSanitizer excludes the other sanitizers. Its runtime needs a fixed address layout on recent kernels.
tsan_dep = disabler()
tsan_runner = find_program('setarch', required: false, disabler: true)
tsan_args = ['-R']
if not sanitized and cpp.links('int main() {}', args: '-fsanitize=thread', name: 'ThreadSanitizer')
  tsan_dep = declare_dependency(compile_args: '-fsanitize=thread', link_args: '-fsanitize=thread')
endif

# A fuzz target is a libFuzzer program in a sanitized Clang build, and elsewhere replays its corpus.
fuzz_args = ['-runs=0']
if sanitized and cpp.get_id() == 'clang'
  fuzz_dep = declare_dependency(
    compile_args: '-fsanitize=fuzzer',
    link_args: '-fsanitize=fuzzer',
    dependencies: opsig_dep,
  )
else
  fuzz_dep = declare_dependency(link_with: static_library('replay_main', 'replay.cpp'), dependencies: opsig_compiled_dep)
endif

# Python can load an instrumented plugin only with the sanitizer's runtime already in the process.
ctypes_env = {}
if sanitized
  runtime = cpp.get_id() == 'clang' ? 'libclang_rt.asan-@0@.so'.format(host_machine.cpu_family()) : 'libasan.so'
  ctypes_env = {
    'LD_PRELOAD': run_command(cpp.cmd_array(), '-print-file-name=' + runtime, check: true).stdout().strip(),
    'ASAN_OPTIONS': 'detect_leaks=0',
  }
endif

if meson.is_cross_build()
  other_cxx = disabler()
elif cpp.get_id() == 'clang'
  other_cxx = find_program('g++', required: false)
else
  other_cxx = find_program('clang++-19', 'clang++', required: false)
endif

# Tests that run the compiler themselves use this build's: see toolchain.py.
cxx_flags = get_option('cpp_args')
if get_option('cpp_std') != 'none'
  cxx_flags = ['-std=' + get_option('cpp_std')] + cxx_flags
endif
link_flags = get_option('cpp_link_args')
if fmt_dep.get_variable(pkgconfig: 'includedir', default_value: '/usr/include') != '/usr/include'
  fmt_libdir = fmt_dep.get_variable(pkgconfig: 'libdir')
  cxx_flags += ['-isystem', fmt_dep.get_variable(pkgconfig: 'includedir')]
  link_flags += ['-L' + fmt_libdir, '-Wl,-rpath,' + fmt_libdir]
endif

add_test_setup(
  'default',
  is_default: not meson.is_subproject(),
  timeout_multiplier: 20,
  env: {
    'OPSIG_CXX': cpp.cmd_array()[-1],
    'OPSIG_CC': meson.get_compiler('c').cmd_array()[-1],
    'OPSIG_CXXFLAGS': ' '.join(cxx_flags),
    'OPSIG_LDFLAGS': ' '.join(link_flags),
    'PYTHONPATH': meson.current_source_dir(),
    'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  },
)

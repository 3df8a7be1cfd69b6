project(
  'opsig',
  'cpp',
  version: '0.2.0',
  meson_version: '>=1.0.0',
  default_options: ['cpp_std=c++20', 'warning_level=3', 'buildtype=release'],
)

fs = import('fs')
cpp = meson.get_compiler('cpp')

fmt_dep = dependency('fmt', version: '>=9', include_type: 'system')

# Meson doesn't find a Boost that has only headers. A project that leaves out opsig/reflect.hpp needs no Hana at all.
hana_dep = []
if not cpp.has_header('boost/hana/version.hpp')
  hana_dep = dependency('boost', required: not meson.is_subproject(), include_type: 'system')
endif

opsig_dep = declare_dependency(include_directories: 'include', dependencies: [fmt_dep, hana_dep])
meson.override_dependency('opsig', opsig_dep)

opsig_ge_dep = declare_dependency(include_directories: 'include/opsig/compat/ge', dependencies: opsig_dep)
meson.override_dependency('opsig-ge', opsig_ge_dep)

subdir('tools/compiled')
subdir('tools/package')

tools_option = get_option('tools').disable_auto_if(meson.is_subproject())
examples_option = get_option('examples').disable_auto_if(meson.is_subproject())
tests_option = get_option('tests').disable_auto_if(meson.is_subproject())
benchmarks_option = get_option('benchmarks').disable_auto_if(meson.is_subproject())

# Debian's Python first: that is the one its python3-* packages serve.
python = find_program('/usr/bin/python3', 'python3', required: false)
cli11_dep = dependency('CLI11', required: tools_option, include_type: 'system')
json_dep = dependency('nlohmann_json', required: tools_option, include_type: 'system')
has_protozero = cpp.has_header('protozero/pbf_reader.hpp', required: tools_option)
catch2_dep = dependency('catch2', version: '>=2.13', required: tests_option, include_type: 'system')

build_tools = cli11_dep.found() and json_dep.found() and has_protozero
build_examples = examples_option.allowed()
build_tests = tests_option.require(catch2_dep.found() and python.found(), error_message: 'Python 3 is missing').allowed()
build_benchmarks = benchmarks_option.require(python.found(), error_message: 'Python 3 is missing').allowed()

if build_tools or build_examples or build_tests or build_benchmarks
  add_languages('c', native: false)
  threads_dep = dependency('threads')
  dl_dep = host_machine.system() == 'windows' ? [] : dependency('dl')
endif

sanitized = '@0@'.format(get_option('b_sanitize')) not in ['none', '', '[]', '[\'none\']']

# Programs and plugins that the snippets in the docs use by their file names.
docs_targets = []

parts = {'tools': build_tools, 'examples': build_examples, 'tests': build_tests, 'benchmarks': build_benchmarks}
foreach part, wanted : parts
  if wanted
    subdir(part)
  endif
endforeach
summary(parts, bool_yn: true)

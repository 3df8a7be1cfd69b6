# What was written for release 0.1.0, or by it, must go on working. If a test here fails, mend the library.
#
# frozen/ has that release's C headers. files/ has what its command printed for the ops of ops.hpp: `opsig fmt`,
# `opsig check --json` and `opsig export`.
old_plugin = shared_module(
  'old_plugin',
  'old_plugin.c',
  include_directories: 'frozen',
  override_options: ['c_std=c99', 'b_sanitize=none'],
)
old_host = executable(
  'old_host',
  'old_host.c',
  include_directories: 'frozen',
  dependencies: dl_dep,
  override_options: 'c_std=c99',
  link_language: sanitized ? 'cpp' : 'c',
)

# It also gives the program its engine, through OPSIG_DEFINE_ENGINE.
release_dep = declare_dependency(compile_args: '-DOPSIG_EXTERN_ENGINE', dependencies: [opsig_ge_dep, threads_dep, dl_dep])
release_ops = static_library('release_objects', 'plugin.cpp', dependencies: release_dep, pic: true)
release_plugin = shared_module('release_ops', link_whole: release_ops)
release_program = executable('release_program', 'program.cpp', link_with: release_ops, dependencies: release_dep)

test('a program of the release', release_program, args: old_plugin, suite: 'release')
test('a host of the release', old_host, args: release_plugin, suite: 'release')

test('symbols apart from the release', python, args: [files('symbols.py'), release_plugin], suite: ['release', 'once'])

members_args = [cxx_flags, '-fsyntax-only', '-I' + meson.project_source_root() / 'include', files('members.cpp')]
test('members of the release', find_program(cpp.cmd_array()[-1]), args: members_args, suite: ['release', 'once'])

release_env = {'OPSIG_RELEASE_PLUGIN': release_plugin.full_path(), 'OPSIG_OLD_PLUGIN': old_plugin.full_path()}
package_env = environment(release_env + ctypes_env)
package_env.prepend('PYTHONPATH', meson.project_source_root() / 'tools/python')
test(
  'the package of the release',
  python,
  args: ['-m', 'unittest', 'test_package'],
  workdir: meson.current_source_dir(),
  env: package_env,
  depends: [release_plugin, old_plugin],
  suite: 'release',
)
if build_tools
  test(
    'the command of the release',
    python,
    args: ['-m', 'unittest', 'test_command'],
    workdir: meson.current_source_dir(),
    env: release_env + {'OPSIG': opsig_cli.full_path()},
    depends: [opsig_cli, release_plugin, old_plugin],
    suite: 'release',
  )
endif

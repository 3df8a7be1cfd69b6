python_plugin = shared_module('python_ops', 'ops.cpp', 'host.cpp', dependencies: [opsig_compiled_dep, threads_dep])
docs_targets += python_plugin
faulty_plugin = shared_module(
  'faulty_plugin',
  'faulty_plugin.c',
  include_directories: '../../include',
  override_options: 'b_sanitize=none',
)
opener = shared_module('opener', 'opener.c', include_directories: '../../include', dependencies: dl_dep)

python_env = environment(ctypes_env)
python_env.prepend('PYTHONPATH', meson.project_source_root() / 'tools/python')
python_env.set('OPSIG_TEST_PLUGIN', python_plugin.full_path())
python_env.set('OPSIG_FAULTY_PLUGIN', faulty_plugin.full_path())
python_env.set('OPSIG_COMMAND', opsig_cli.full_path())
python_env.set('OPSIG_EXAMPLE_PLUGIN', acme_example.full_path())
python_env.set('OPSIG_OPENER', opener.full_path())
python_env.set('OPSIG_NUMPY_HOST', numpy_host.full_path())
python_env.set('OPSIG_NATIVE_LIBRARY', opsig_native_library.full_path())

test(
  'python package',
  python,
  args: ['-m', 'unittest', 'discover', '--start-directory', meson.current_source_dir()],
  env: python_env,
  depends: [python_plugin, faulty_plugin, opener, numpy_host, opsig_native_library, opsig_cli, acme_example],
  suite: 'python',
)

# These run other programs, which a sanitized build would only slow down.
if not sanitized
  test(
    'python install',
    python,
    args: [files('install.py'), python_plugin, meson.project_version()],
    suite: ['python', 'once'],
  )
  test(
    'python stubs',
    python,
    args: [files('stubs.py'), opsig_cli],
    env: python_env,
    depends: python_plugin,
    suite: ['python', 'once'],
  )
endif

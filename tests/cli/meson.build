no_plugin = shared_module('no_plugin', 'not_ours.c', include_directories: '../../include')
future_plugin = shared_module('future_plugin', 'not_ours.c', include_directories: '../../include', c_args: '-DFUTURE')

test(
  'command',
  python,
  args: ['-m', 'unittest', 'discover', '--start-directory', meson.current_source_dir()],
  env: {
    'OPSIG': opsig_cli.full_path(),
    'OPSIG_SAMPLE_PLUGIN': sample_plugin.full_path(),
    'OPSIG_NO_PLUGIN': no_plugin.full_path(),
    'OPSIG_FUTURE_PLUGIN': future_plugin.full_path(),
  },
  depends: [opsig_cli, sample_plugin, no_plugin, future_plugin],
  suite: 'cli',
)

abi_catalogue = custom_target(output: 'abi_catalogue.hpp', command: [python, catalogue, '--format=header'], capture: true)
catalogue_plugin = shared_module(
  'catalogue_plugin',
  'plugin.cpp',
  abi_catalogue,
  dependencies: opsig_dep,
  gnu_symbol_visibility: 'inlineshidden',
)

open_plugin = executable('open_plugin', 'open.c', include_directories: '../../include', dependencies: dl_dep)
benchmark('opening a plugin', open_plugin, args: [catalogue_plugin, shared_module('empty_object', 'empty.cpp')])

load_plugin = executable('load_plugin', 'load.cpp', dependencies: [bench_dep, dl_dep, threads_dep])
benchmark('loading a plugin', load_plugin, args: catalogue_plugin)

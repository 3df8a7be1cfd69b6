abi_catalogue = custom_target(output: 'abi_catalogue.hpp', command: [python, catalogue, '--format=header'], capture: true)
catalogue_export = static_library(
  'catalogue_export',
  'plugin.cpp',
  abi_catalogue,
  dependencies: opsig_dep,
  gnu_symbol_visibility: 'inlineshidden',
  pic: true,
)
catalogue_plugin = shared_module('catalogue_plugin', link_whole: catalogue_export)
static_plugin = shared_module(
  'static_plugin',
  link_whole: catalogue_export,
  link_args: ['-static-libstdc++', '-static-libgcc'],
)

open_plugin = executable('open_plugin', 'open.c', include_directories: '../../include', dependencies: dl_dep)
benchmark('opening a plugin', open_plugin, args: [catalogue_plugin, shared_module('empty_object', 'empty.cpp'), static_plugin])

load_plugin = executable('load_plugin', 'load.cpp', dependencies: [bench_dep, dl_dep, threads_dep])
benchmark('loading a plugin', load_plugin, args: catalogue_plugin)

if build_tools
  onnx_benchmark = executable(
    'onnx_benchmark',
    'libonnx.cpp',
    'main.cpp',
    'networks.cpp',
    include_directories: '../../tools',
    link_with: opsig_onnx_registry,
    dependencies: [bench_dep, libonnx_dep, opsig_compiled_dep],
  )
  benchmark('onnx', onnx_benchmark, timeout: 600)
endif

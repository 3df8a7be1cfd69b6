if build_tools
  onnx_benchmark = executable(
    'onnx_benchmark',
    'libonnx.cpp',
    'main.cpp',
    'networks.cpp',
    dependencies: [bench_dep, libonnx_dep, opsig_onnx_tool_dep],
  )
  benchmark('onnx', onnx_benchmark, timeout: 600)
endif

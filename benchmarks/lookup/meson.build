name_lists = []
foreach format : ['names', 'misses']
  name_lists += custom_target(output: format + '.txt', command: [python, catalogue, '--format', format], capture: true)
endforeach

perfect_hash = custom_target(
  output: 'perfect_hash.inc',
  input: name_lists[0],
  command: [gperf, '--language=C++', '--compare-lengths', '--readonly-tables', '--enum', '@INPUT@'],
  capture: true,
)

# A library each, since the peers' flags and their copies of Abseil don't mix.
finders = [
  static_library('find_gperf', 'gperf.cpp', perfect_hash),
  static_library('find_abseil', 'abseil.cpp', dependencies: absl_dep),
  static_library('find_mlir', 'mlir.cpp', dependencies: mlir_dep),
  static_library('find_onnx', 'onnx.cpp', dependencies: libonnx_dep),
]
lookup = executable('lookup', 'main.cpp', 'opsig.cpp', link_with: finders, dependencies: catalogue_dep)
benchmark('lookup', lookup, args: name_lists)

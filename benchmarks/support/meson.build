# The peers. tools/bench installs them; a benchmark whose peer is missing is left out.

absl_dep = dependency('absl_flat_hash_map', required: false, disabler: true, include_type: 'system')
gperf = find_program('gperf', required: false, disabler: true)

mlir_prefix = '/usr/lib/llvm-19'
mlir_tblgen = find_program(mlir_prefix / 'bin/mlir-tblgen', required: false, disabler: true)
mlir_dep = declare_dependency(
  compile_args: ['-isystem' + mlir_prefix / 'include', '-fno-rtti'],
  dependencies: [
    cpp.find_library('MLIR', dirs: mlir_prefix / 'lib', required: false, disabler: true),
    cpp.find_library('LLVM-19', dirs: mlir_prefix / 'lib', required: false, disabler: true),
  ],
)

# libonnx comes from the conda environment of OPSIG_ONNX_PYTHON, and needs that environment's C++ library.
onnx_python = run_command(python, '-c', 'import os; print(os.getenv("OPSIG_ONNX_PYTHON", ""))', check: true)
onnx_prefix = fs.parent(fs.parent(onnx_python.stdout().strip()))
libonnx_dep = disabler()
if fs.exists(onnx_prefix / 'lib/libonnx.so')
  libonnx_link_args = ['-Wl,-rpath,' + onnx_prefix / 'lib', '-Wl,--copy-dt-needed-entries']
  foreach name : ['libonnx.so', 'libonnx_proto.so', 'libprotobuf.so', 'libstdc++.so.6']
    libonnx_link_args += onnx_prefix / 'lib' / name
  endforeach
  libonnx_dep = declare_dependency(
    compile_args: ['-isystem' + onnx_prefix / 'include', '-DONNX_ML', '-DONNX_NAMESPACE=onnx'],
    link_args: libonnx_link_args,
  )
endif

bench_env = environment()
foreach folder : ['benchmarks', 'benchmarks/support', 'tests/support']
  bench_env.append('PYTHONPATH', meson.project_source_root() / folder)
endforeach

# `opsig::registry_view catalogue_view()` over the 1,600 synthetic ops.
catalogue_source = custom_target(output: 'catalogue.cpp', command: [python, catalogue, '--no-docs'], capture: true)
catalogue_dep = declare_dependency(
  link_with: static_library('catalogue', catalogue_source, dependencies: opsig_dep),
  dependencies: bench_dep,
)

ods_ops = '100'
ods_dialect = custom_target(
  output: 'dialect.cpp',
  command: [python, files('../support/ods.py'), ods_ops, '@OUTDIR@'],
  env: bench_env,
)

# Every program loads the C++ library, as a compiler would, whether or not it calls it.
startup_link_args = ['-Wl,--no-as-needed']

# The MLIR libraries are linked statically: relocating libMLIR.so would swamp the dialect's load.
static_mlir_dep = declare_dependency(
  dependencies: mlir_dep.partial_dependency(compile_args: true),
  link_args: ['-L' + mlir_prefix / 'lib', '-lMLIRSideEffectInterfaces', '-lMLIRBytecodeOpInterface', '-lMLIRIR']
  + ['-lMLIRSupport', '-lLLVMSupport', '-lLLVMDemangle', '-Wl,--gc-sections'],
)

benchmark(
  'startup',
  python,
  args: [
    files('startup.py'),
    executable('start_empty', 'empty.cpp', link_args: startup_link_args),
    executable('start_opsig', 'opsig.cpp', link_args: startup_link_args, dependencies: catalogue_dep),
    executable('start_mlir', 'mlir.cpp', ods_dialect, cpp_args: '-w', dependencies: static_mlir_dep),
    executable('start_onnx', 'onnx.cpp', dependencies: libonnx_dep),
    ods_ops,
  ],
  env: bench_env,
)

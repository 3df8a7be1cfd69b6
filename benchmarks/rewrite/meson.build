generated = []
foreach part : ['dialect-decls', 'dialect-defs', 'op-decls', 'op-defs', 'rewriters']
  generated += custom_target(
    input: 'layers.td',
    output: part + '.inc',
    command: [mlir_tblgen, '-gen-' + part, '-I' + mlir_prefix / 'include', '@INPUT@', '-o', '@OUTPUT@'],
  )
endforeach
mlir_pdll = find_program(mlir_prefix / 'bin/mlir-pdll', required: false, disabler: true)
generated += custom_target(input: 'layers.pdll', output: 'pdll.inc', command: [mlir_pdll, '-x=cpp', '@INPUT@', '-o', '@OUTPUT@'])

peers = static_library('rewrite_peers', 'mlir.cpp', generated, dependencies: [mlir_dep, bench_dep], cpp_args: '-w')
benchmark('rewrite', executable('rewrite_benchmark', 'apply.cpp', link_with: peers, dependencies: bench_dep), timeout: 600)
benchmark('rewrite compile', python, args: [files('compile.py'), meson.current_build_dir()], env: bench_env, timeout: 900)

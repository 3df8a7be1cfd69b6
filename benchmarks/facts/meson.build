facts_benchmark = executable('facts_benchmark', 'claims.cpp', dependencies: bench_dep)
benchmark('facts', facts_benchmark)

jax_python = run_command(python, '-c', 'import os; print(os.getenv("OPSIG_JAX_PYTHON", ""))', check: true).stdout().strip()
if jax_python != ''
  benchmark('facts beside JAX', find_program(jax_python), args: [files('beside_jax.py'), facts_benchmark], env: bench_env)
endif

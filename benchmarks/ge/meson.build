benchmark('ge compile', python, args: [files('reg_op.py'), meson.current_build_dir()], env: bench_env)

benchmark('parts', python, args: files('parts.py'), env: bench_env)

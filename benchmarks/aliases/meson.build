benchmark('aliases at run time', executable('aliases', 'tables.cpp', dependencies: bench_dep))
benchmark('aliases at compile time', python, args: [files('compile.py'), meson.current_build_dir()], env: bench_env)

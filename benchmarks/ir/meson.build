benchmark('accessors', executable('accessors', 'accessors.cpp', dependencies: bench_dep))
benchmark('attributes in slots', executable('slots', 'slots.cpp', dependencies: bench_dep))
benchmark('compile properties and visit', python, args: [files('compile_cost.py'), meson.current_build_dir()], env: bench_env)

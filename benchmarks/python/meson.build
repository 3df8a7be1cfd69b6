python_bench_env = environment()
foreach folder : ['benchmarks/support', 'tests/support', 'tools/python']
  python_bench_env.append('PYTHONPATH', meson.project_source_root() / folder)
endforeach

benchmark('python', python, args: [files('init_api.py'), catalogue_plugin], env: python_bench_env)

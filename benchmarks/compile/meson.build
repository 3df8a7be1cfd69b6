foreach name : ['against_ods', 'scaling', 'includes']
  benchmark('compile ' + name, python, args: [files('compile.py'), name, meson.current_build_dir()], env: bench_env)
endforeach
benchmark('compile edit loop', python, args: files('edit_loop.py'), env: bench_env)

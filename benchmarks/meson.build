catalogue = files('catalogue.py')
bench_dep = declare_dependency(include_directories: '.', dependencies: opsig_dep)

subdir('support')

foreach folder : ['compile', 'startup', 'lookup', 'parts', 'aliases', 'text', 'abi', 'python', 'ir', 'ge', 'facts', 'rewrite', 'onnx']
  subdir(folder)
endforeach

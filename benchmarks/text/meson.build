benchmark('text', executable('text_benchmark', 'text.cpp', dependencies: bench_dep))

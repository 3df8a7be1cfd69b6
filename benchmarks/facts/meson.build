benchmark('facts', executable('facts_benchmark', 'claims.cpp', dependencies: bench_dep))

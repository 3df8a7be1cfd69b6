numpy_host = shared_module('tiny_numpy', 'host.cpp', dependencies: [compiler_dep, threads_dep])

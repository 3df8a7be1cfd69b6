acme_example = shared_module('acme', 'acme.cpp', dependencies: opsig_compiled_dep)

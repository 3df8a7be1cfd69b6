acme_example = shared_module('acme', 'acme.cpp', dependencies: engine_dep)

scalar_demo = executable('scalar_demo', 'main.cpp', dependencies: opsig_compiled_dep)
docs_targets += scalar_demo

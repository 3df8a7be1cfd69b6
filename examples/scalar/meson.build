scalar_demo = executable('scalar_demo', 'main.cpp', dependencies: engine_dep)
docs_targets += scalar_demo

intrinsics_demo = executable('intrinsics_demo', 'main.cpp', dependencies: engine_dep)
docs_targets += intrinsics_demo

intrinsics_demo = executable('intrinsics_demo', 'main.cpp', dependencies: opsig_compiled_dep)
docs_targets += intrinsics_demo

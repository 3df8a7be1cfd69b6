nn_demo = executable('nn_demo', 'main.cpp', 'proofs.cpp', dependencies: opsig_dep)
nn_broken = files('broken.cpp')

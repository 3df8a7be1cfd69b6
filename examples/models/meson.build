if has_protozero
  docs_targets += executable('walk_model', 'main.cpp', dependencies: opsig_compiled_dep)
endif

if has_protozero
  docs_targets += executable('walk_model', 'main.cpp', dependencies: engine_dep)
endif

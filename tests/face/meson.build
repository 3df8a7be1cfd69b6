first_program = executable('first_program', 'first_program.cpp', dependencies: opsig_dep)
test('first program', python, args: [files('first_program.py'), first_program], suite: 'face')
test('vocabulary', executable('face_vocabulary', 'vocabulary.cpp', dependencies: opsig_dep), suite: 'face')
test('facts', executable('face_facts', 'facts.cpp', dependencies: opsig_compiled_dep), suite: 'face')
face_rewrites = executable('face_rewrites', 'rewrites.cpp', dependencies: opsig_compiled_dep)
test('rewrites', python, args: [files('rewrites.py'), face_rewrites], suite: 'face')

if build_examples
  test('nn demo', python, args: [files('nn_demo.py'), nn_demo], suite: 'face')
  test('nn broken', python, args: [compile_fail, nn_broken], suite: 'face')
endif

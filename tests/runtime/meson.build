test('runtime', executable('runtime_tests', 'tables.cpp', dependencies: test_dep), suite: 'runtime')

part_sources = files('parts/math.cpp', 'parts/nn.cpp', 'parts/whole.cpp')
test('parts', executable('part_tests', part_sources, dependencies: test_dep), suite: 'runtime')

races = executable('races', 'races.cpp', dependencies: [test_dep, tsan_dep])
test('races', tsan_runner, args: [tsan_args, races], suite: 'runtime')

test('runtime', executable('runtime_tests', 'tables.cpp', dependencies: test_dep), suite: 'runtime')

races = executable('races', 'races.cpp', dependencies: [test_dep, tsan_dep])
test('races', tsan_runner, args: [tsan_args, races], suite: 'runtime')

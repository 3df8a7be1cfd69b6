test('layout', python, args: files('layout.py'), suite: 'project')
test('strict build', python, args: files('strict_build.py'), suite: ['project', 'slow'])
test('modules', python, args: files('modules.py'), suite: ['project', 'slow'])
foreach name : ['spellings', 'dangling', 'debugger']
  test(name, python, args: files(name + '.py'), suite: ['project', 'once'])
endforeach
slip_sources = ['dangling.cpp'] + (host_machine.system() == 'windows' ? [] : ['misuse.cpp'])  # which forks
test('slips', executable('slip_tests', slip_sources, dependencies: test_dep), suite: 'project')

# GCC evaluates constant expressions differently under UBSan, and CI sanitizes only with Clang.
if cpp.get_id() == 'gcc' and not sanitized
  ubsan_args = ['-std=c++20', '-fsanitize=undefined', '-fsyntax-only', '-I' + meson.project_source_root() / 'include']
  ubsan_args += [cxx_flags, '-I' + meson.project_source_root() / 'tests', files('../registry/registry.cpp')]
  test('constants under UBSan', find_program(cpp.cmd_array()[-1]), args: ubsan_args, suite: 'project')
endif

if build_examples
  passes = files('compiled/facts.cpp', 'compiled/graph.cpp', 'compiled/rewrite.cpp', 'compiled/text.cpp')
  compiled_passes = executable('compiled_passes', 'compiled/main.cpp', passes, dependencies: compiler_dep)
  test('compiled once', python, args: [files('compiled.py'), compiled_passes], suite: ['project', 'once', 'slow'])
endif

# The long ones start first.
test('cost', python, args: files('cost.py'), suite: ['project', 'slow'], priority: 1)
foreach name : ['layer_cost', 'public_names', 'reference']
  test(name, python, args: files(name + '.py'), suite: ['project', 'once', 'slow'], priority: 1)
endforeach
test('growth', python, args: files('growth.py'), suite: 'project', priority: 1)
foreach name : ['harness', 'headers', 'consumers']
  test(name, python, args: files(name + '.py'), suite: ['project', 'once'], priority: 1)
endforeach
test('snippets', python, args: [files('snippets.py'), docs_targets], suite: ['project', 'once', 'slow'], priority: 2)

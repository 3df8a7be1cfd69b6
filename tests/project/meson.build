test('layout', python, args: files('layout.py'), suite: 'project')

# The long ones start first.
foreach name : ['cost', 'growth']
  test(name, python, args: files(name + '.py'), suite: 'project', priority: 1)
endforeach
foreach name : ['harness', 'headers']
  test(name, python, args: files(name + '.py'), suite: ['project', 'once'], priority: 1)
endforeach
test('snippets', python, args: [files('snippets.py'), docs_targets], suite: ['project', 'once'], priority: 2)

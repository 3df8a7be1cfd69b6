test('layout', python, args: files('layout.py'), suite: 'project')
test('headers', python, args: files('headers.py'), suite: ['project', 'once'], priority: 1)
test('snippets', python, args: [files('snippets.py'), docs_targets], suite: ['project', 'once'], priority: 1)

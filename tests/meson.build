subdir('support')

folders = ['base', 'type', 'facts', 'infer', 'declare', 'registry', 'face']
folders += ['runtime', 'ir', 'graph', 'reflect', 'text', 'rewrite', 'abi', 'lint', 'compat', 'dialects']
# The first release loaded plugins only on POSIX systems.
if host_machine.system() != 'windows'
  folders += 'release'
endif
if build_examples
  folders += 'examples'
endif
if build_examples and build_tools
  folders += ['cli', 'python']
endif

foreach folder : folders
  subdir(folder)
endforeach

subdir('project')

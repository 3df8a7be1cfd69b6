project('app', 'cpp', default_options: ['cpp_std=c++20'])

executable('app', 'main.cpp', dependencies: dependency('opsig'))
executable('app_compiled', 'main.cpp', dependencies: dependency('opsig-compiled'), build_by_default: false)
executable('app_ge', 'ge.cpp', dependencies: dependency('opsig-ge'))

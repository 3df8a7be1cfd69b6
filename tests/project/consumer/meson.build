project('app', 'cpp', default_options: ['cpp_std=c++20'])

executable('app', 'main.cpp', dependencies: dependency('opsig'))
executable('app_ge', 'ge.cpp', dependencies: dependency('opsig-ge'))

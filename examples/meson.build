subdir('nn')
subdir('compiler')
subdir('intrinsics')
subdir('scalar')

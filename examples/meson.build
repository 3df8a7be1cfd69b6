subdir('nn')
subdir('compiler')
subdir('intrinsics')

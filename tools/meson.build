subdir('onnx')
subdir('cli')
subdir('native')

subdir('onnx')
subdir('cli')

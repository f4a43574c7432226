# Each folder is a library that may use only those before it.
src_include = include_directories('.')

subdir('base')
subdir('rules')
subdir('search')
subdir('train')
subdir('game')
subdir('store')
subdir('postgres')
subdir('service')
subdir('net')
subdir('api')
subdir('cli')

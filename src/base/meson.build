base_needs = [
  dependency('libsodium'),
  dependency('libutf8proc'),
  dependency('threads'),
  cc.find_library('m'),
]
base_lib = static_library(
  'base',
  files(
    'arena.c',
    'buffer.c',
    'clock.c',
    'error.c',
    'log.c',
    'memory.c',
    'pool.c',
    'queue.c',
    'secret.c',
    'text.c',
  ),
  include_directories: src_include,
  dependencies: base_needs,
)
base_dep = declare_dependency(
  link_with: base_lib,
  include_directories: src_include,
  dependencies: base_needs,
)

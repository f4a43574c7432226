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
    'choice.c',
    'clock.c',
    'encoding.c',
    'error.c',
    'log.c',
    'lru.c',
    'memory.c',
    'text.c',
    'embed/embedded.c',
    'names/name.c',
    'names/name_policy.c',
    'names/typed_text.c',
    'secrets/password.c',
    'secrets/secret.c',
    'threads/pool.c',
    'threads/queue.c',
    'threads/scheduler.c',
  ),
  include_directories: src_include,
  dependencies: base_needs,
)
base_dep = declare_dependency(
  link_with: base_lib,
  include_directories: src_include,
  dependencies: base_needs,
)

# The start of a command that puts files inside the program: see embedded.h.
embed = [find_program('python3'), files('embed/embed.py'), '@OUTPUT@', '@DEPFILE@']

push_needs = [base_dep, dependency('gmp'), dependency('hogweed'), dependency('libcurl'), dependency('nettle')]
push_lib = static_library(
  'push',
  files('push_crypto.c', 'push_hosts.c', 'push_sender.c'),
  dependencies: push_needs,
)
push_dep = declare_dependency(link_with: push_lib, dependencies: push_needs)

executable(
  'generator',
  files('generator.c', 'script.c'),
  dependencies: net_dep,
  build_by_default: false,
)

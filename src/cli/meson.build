cli_needs = [
  base_dep,
]
cli_lib = static_library(
  'cli',
  files(
    'commands.c',
    'help.c',
    'options.c',
  ),
  dependencies: cli_needs,
)
cli_dep = declare_dependency(link_with: cli_lib, dependencies: cli_needs)

cli_needs = [
  base_dep,
  store_dep,
]
cli_lib = static_library(
  'cli',
  files(
    'backup.c',
    'commands.c',
    'database.c',
    'help.c',
    'migrate.c',
    'options.c',
    'restore.c',
  ),
  dependencies: cli_needs,
)
cli_dep = declare_dependency(link_with: cli_lib, dependencies: cli_needs)

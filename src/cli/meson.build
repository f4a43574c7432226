cli_needs = [
  base_dep,
  train_dep,
  store_dep,
  api_dep,
]
cli_lib = static_library(
  'cli',
  files(
    'addresses.c',
    'analyse.c',
    'backup.c',
    'bench.c',
    'commands.c',
    'database.c',
    'engine.c',
    'game_arguments.c',
    'help.c',
    'migrate.c',
    'options.c',
    'perft.c',
    'player.c',
    'protocol/codingame.c',
    'protocol/gomocup.c',
    'protocol/protocol.c',
    'restore.c',
    'serve.c',
    'server.c',
    'train.c',
    'tune.c',
  ),
  dependencies: cli_needs,
)
cli_dep = declare_dependency(link_with: cli_lib, dependencies: cli_needs)

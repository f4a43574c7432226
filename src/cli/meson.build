cli_needs = [
  base_dep,
  train_dep,
  postgres_dep,
  api_dep,
]
cli_lib = static_library(
  'cli',
  files(
    'addresses.c',
    'database.c',
    'game_arguments.c',
    'help.c',
    'options.c',
    'server.c',
    'subcommand_list.c',
    'protocol/codingame.c',
    'protocol/gomocup.c',
    'protocol/protocol.c',
    'subcommands/cmd_analyse.c',
    'subcommands/cmd_backup.c',
    'subcommands/cmd_bench.c',
    'subcommands/cmd_engine.c',
    'subcommands/cmd_migrate.c',
    'subcommands/cmd_perft.c',
    'subcommands/cmd_player.c',
    'subcommands/cmd_restore.c',
    'subcommands/cmd_serve.c',
    'subcommands/cmd_train.c',
    'subcommands/cmd_tune.c',
  ),
  dependencies: cli_needs,
)
cli_dep = declare_dependency(link_with: cli_lib, dependencies: cli_needs)

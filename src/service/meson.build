service_needs = [search_dep, store_dep]
service_lib = static_library(
  'service',
  files(
    'bots.c',
    'chores.c',
    'listener.c',
    'pools.c',
    'pulse.c',
    'service.c',
    'sweeper.c',
    'writer.c',
    'commands/act.c',
    'commands/create_game.c',
    'commands/delete_player.c',
    'commands/departure.c',
    'commands/moderate.c',
    'commands/rename_player.c',
    'commands/set_privacy.c',
    'unit/batch.c',
    'unit/endings.c',
    'unit/held_games.c',
    'unit/held_players.c',
    'unit/unit.c',
  ),
  dependencies: service_needs,
)
service_dep = declare_dependency(link_with: service_lib, dependencies: service_needs)

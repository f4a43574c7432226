service_needs = [search_dep, store_dep]
service_lib = static_library(
  'service',
  files(
    'batch.c',
    'bots.c',
    'chores.c',
    'held_games.c',
    'listener.c',
    'pools.c',
    'service.c',
    'sweeper.c',
    'writer.c',
  ),
  dependencies: service_needs,
)
service_dep = declare_dependency(link_with: service_lib, dependencies: service_needs)

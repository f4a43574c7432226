game_lib = static_library(
  'game',
  files(
    'action.c',
    'game.c',
    'offers.c',
    'rating.c',
    'standing.c',
    'timing.c',
    'uptime.c',
    'record/record_read.c',
    'record/record_scan.c',
    'record/record_write.c',
  ),
  dependencies: rules_dep,
)
game_dep = declare_dependency(link_with: game_lib, dependencies: rules_dep)

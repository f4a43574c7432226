tournament_lib = static_library(
  'tournament',
  files(
    'entries.c',
    'lineup.c',
    'matching.c',
    'pair_arena.c',
    'pair_round_robin.c',
    'pair_swiss.c',
    'schedule.c',
    'scoring.c',
    'tournament.c',
  ),
  dependencies: game_dep,
)
tournament_dep = declare_dependency(link_with: tournament_lib, dependencies: game_dep)

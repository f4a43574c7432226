store_needs = [game_dep, dependency('libpq')]
store_lib = static_library(
  'store',
  files(
    'db/columns.c',
    'db/db.c',
    'db/db_values.c',
    'db/maintenance.c',
    'db/migrate.c',
    'db/notices.c',
    'db/sql_script.c',
    'db/suitability.c',
    'games/game_row.c',
    'games/games.c',
    'games/heartbeat.c',
    'games/history.c',
    'games/inbox.c',
    'games/lobby.c',
    'leaderboard/leaderboard.c',
    'leaderboard/milestones.c',
    'leaderboard/standings.c',
    'players/accounts.c',
    'players/guesses.c',
    'players/players.c',
    'players/sessions.c',
  ),
  custom_target(
    output: 'migrations.c',
    depfile: 'migrations.d',
    command: [embed, 'embedded_migrations', meson.project_source_root() / 'migrations'],
  ),
  dependencies: store_needs,
)
store_dep = declare_dependency(link_with: store_lib, dependencies: store_needs)

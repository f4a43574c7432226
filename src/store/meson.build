store_needs = [game_dep, dependency('libpq')]
store_lib = static_library(
  'store',
  files(
    'child.c',
    'columns.c',
    'data_folder.c',
    'db.c',
    'db_values.c',
    'dump.c',
    'game_row.c',
    'games.c',
    'heartbeat.c',
    'maintenance.c',
    'migrate.c',
    'notices.c',
    'players.c',
    'postgres_programs.c',
    'private_postgres.c',
    'standings.c',
  ),
  custom_target(
    output: 'migrations.c',
    depfile: 'migrations.d',
    command: [embed, 'embedded_migrations', meson.project_source_root() / 'migrations'],
  ),
  dependencies: store_needs,
)
store_dep = declare_dependency(link_with: store_lib, dependencies: store_needs)

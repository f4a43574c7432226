store_needs = [base_dep, dependency('libpq')]
store_lib = static_library(
  'store',
  files(
    'child.c',
    'data_folder.c',
    'dump.c',
    'maintenance.c',
    'migrate.c',
    'postgres_programs.c',
    'private_postgres.c',
  ),
  custom_target(
    output: 'migrations.c',
    depfile: 'migrations.d',
    command: [embed, 'embedded_migrations', meson.project_source_root() / 'migrations'],
  ),
  dependencies: store_needs,
)
store_dep = declare_dependency(link_with: store_lib, dependencies: store_needs)

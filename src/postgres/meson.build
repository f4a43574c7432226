postgres_lib = static_library(
  'postgres',
  files(
    'child.c',
    'data_folder.c',
    'dump.c',
    'dump_header.c',
    'postgres_programs.c',
    'private_postgres.c',
  ),
  dependencies: store_dep,
)
postgres_dep = declare_dependency(link_with: postgres_lib, dependencies: store_dep)

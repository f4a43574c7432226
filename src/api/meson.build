api_needs = [
  search_dep,
  dependency('libcjson'),
]
api_lib = static_library(
  'api',
  files(
    'view_analysis.c',
  ),
  dependencies: api_needs,
)
api_dep = declare_dependency(link_with: api_lib, dependencies: api_needs)

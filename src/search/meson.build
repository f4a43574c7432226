search_sources = files(
  'search.c',
)
subdir('ultimate')
subdir('grid')

search_lib = static_library('search', search_sources, dependencies: rules_dep)
search_dep = declare_dependency(link_with: search_lib, dependencies: rules_dep)

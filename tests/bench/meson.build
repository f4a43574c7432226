executable('ladder', 'ladder.c', dependencies: search_dep, build_by_default: false)
subdir('load')

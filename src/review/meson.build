review_lib = static_library('review', files('review.c', 'reviewer.c'), dependencies: search_dep)
review_dep = declare_dependency(link_with: review_lib, dependencies: search_dep)

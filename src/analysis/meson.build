analysis_lib = static_library('analysis', files('ruler.c', 'variations.c'), dependencies: puzzle_dep)
analysis_dep = declare_dependency(link_with: analysis_lib, dependencies: puzzle_dep)

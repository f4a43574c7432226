# Defines search_dep.

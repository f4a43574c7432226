# Defines net_dep.

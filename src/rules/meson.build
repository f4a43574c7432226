# Defines rules_dep.

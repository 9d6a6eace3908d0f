"""From what the user has to what the solvers need.

All data, for a fit or for a prediction, passes through `columns.read_column`. A `Model` says
which columns to use and how; `design.build` puts the two together as y and a matrix.
"""

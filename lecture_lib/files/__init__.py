"""Reading a user's own table, as people really save them.

`delimited` and `workbooks` turn a file into a grid of cells. `layout` finds the table in the
grid, `values` reads each column as numbers, dates or text, `totals` finds summary rows, and
`reading` runs them in turn.
"""

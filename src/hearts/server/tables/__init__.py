"""Live tables, independent of any transport.

A handler is a pure function from a `TableModel` to a `Transition`. `Table.execute` is the one
place that locks, saves and broadcasts.
"""

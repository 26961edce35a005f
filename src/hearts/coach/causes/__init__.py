"""Facts at the table that can explain why one move's outcome differs from another's.

Each generator yields only what is certainly true of the view, the most telling first. The
rollouts then decide which of those facts accounts for the difference.
"""

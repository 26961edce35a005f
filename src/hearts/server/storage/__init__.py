"""The SQLite database, and the repositories through which the server uses it."""

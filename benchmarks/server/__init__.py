"""The server's figures. Each module with a `main` is one command; all stay on loopback."""

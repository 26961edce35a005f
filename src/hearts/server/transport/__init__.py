"""HTTP and WebSocket plumbing: the listener, middleware and static files."""

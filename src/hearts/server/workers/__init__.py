"""Work that runs off the event loop: bots and the coach."""

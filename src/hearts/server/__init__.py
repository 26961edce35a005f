"""Tables, their store, and the web server in front of them."""

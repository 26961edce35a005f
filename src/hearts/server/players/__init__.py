"""Who a request comes from: players, their devices, and signing in."""

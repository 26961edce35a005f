"""Batches of deals: playouts, the arena and its statistics."""

from hearts.sim.playouts import bot_playouts, random_playouts

__all__ = ["bot_playouts", "random_playouts"]

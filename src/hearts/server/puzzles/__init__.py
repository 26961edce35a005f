"""Puzzles for a player: their rating, their sets and the repetition of their own mistakes."""

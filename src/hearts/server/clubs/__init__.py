"""Clubs. `ClubService` is the interface; the other modules run inside its transactions."""

"""The arithmetic of leagues and evenings: seating, scoring, ranking and export. It has no state."""

"""Evenings: rounds of tables that the server seats. `EveningService` is the interface."""

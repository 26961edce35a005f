"""Scripted deals that teach at the table. Each is a TOML file in scripts/."""

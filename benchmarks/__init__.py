"""Every published figure. docs/figures.md lists the commands."""

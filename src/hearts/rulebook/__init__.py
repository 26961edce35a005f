"""Player-facing text for any `Rules`: the rules page, the form labels and the printable card."""

"""Reviews of players' games and of uploaded records: each seat is analysed once, and stored."""

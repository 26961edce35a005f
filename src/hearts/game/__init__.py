"""Cards, rules, deals, games and each seat's view of them."""

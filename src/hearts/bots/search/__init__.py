"""Monte Carlo search over sampled hidden hands."""

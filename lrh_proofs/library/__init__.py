"""Mathematics that speaks of neither paper."""

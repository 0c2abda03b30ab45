"""The players that hamlog brings, the dealer, simulated games and the review."""

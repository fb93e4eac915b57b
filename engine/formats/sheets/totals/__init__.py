"""Makes a character from a file that states totals, and not the bonuses behind them."""

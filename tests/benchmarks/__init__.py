"""Speed, as ratios within one run. No test depends on these."""

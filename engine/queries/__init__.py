"""What front ends ask of a fight without changing it: options, odds, controls and its past."""

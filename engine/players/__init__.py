"""What a player may declare, see and hear."""

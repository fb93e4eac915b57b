"""What it costs to fight bare-handed, or under a load."""

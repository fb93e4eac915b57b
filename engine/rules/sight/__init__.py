"""What fighters can see of each other: the line of fire, cover, darkness and surprise."""

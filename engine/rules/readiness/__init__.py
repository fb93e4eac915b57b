"""Getting a weapon into the hand, holding it, and putting it away."""

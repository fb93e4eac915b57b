"""From declaring an attack to the blow that lands."""

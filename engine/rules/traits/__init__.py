"""What a fighter's traits do in a fight, each attached at a hook."""

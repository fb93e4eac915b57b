"""Every rule of combat, a folder to a subject. Each folder builds only on those listed before it here:

basics, injury, turns, movement, conditions, readiness, attack, defense, waits, setup, gm.
"""

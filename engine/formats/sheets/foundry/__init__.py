"""Actors of the GURPS Game Aid for Foundry."""

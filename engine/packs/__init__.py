"""Sets of rules that a fight can switch on."""

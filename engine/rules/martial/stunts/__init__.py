"""Moving acrobatically, getting past a foe, and meeting one who comes on."""

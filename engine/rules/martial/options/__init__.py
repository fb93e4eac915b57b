"""Options on an attack, and the techniques that improve one: a file each."""

"""Steps, moves, jumps and postures."""

"""What every rule works with: `decide`, the referee, the stack, hooks and the rulebook. No rule of combat."""

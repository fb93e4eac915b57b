"""What a declaration is likely to do, found without rolling."""

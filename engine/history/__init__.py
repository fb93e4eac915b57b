"""Acts on the record itself: undo, branches, rulings and called dice. And whether it can be trusted."""

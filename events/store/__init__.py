"""Where entries are kept: their bytes, their chain, and the file that holds them."""

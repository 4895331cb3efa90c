"""A season: tournaments that count towards one table, and the members who play in them."""

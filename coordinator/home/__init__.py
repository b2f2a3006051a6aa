"""The figures on the console's Home page. They are counted in the background, never in a turn."""

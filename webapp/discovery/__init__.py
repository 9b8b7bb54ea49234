"""The server's side of Discover: a soup search for the page, in a process of its own."""

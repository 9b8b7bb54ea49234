"""Live rooms. A room is a log in the database, which each process replays on a board of its own."""

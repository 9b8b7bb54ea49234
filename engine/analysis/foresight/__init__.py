"""What a move would do to a board, before it is made."""

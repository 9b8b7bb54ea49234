"""Questions and challenges: their goals, their judge, and Petri's own."""

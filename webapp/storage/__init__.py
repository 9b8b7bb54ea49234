"""What the server keeps, on SQLite or PostgreSQL. docs/storage.md describes the tables."""

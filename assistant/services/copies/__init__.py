"""Where the pure merge meets the database."""

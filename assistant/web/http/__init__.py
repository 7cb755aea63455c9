"""What every request goes through, and what every view answers with."""

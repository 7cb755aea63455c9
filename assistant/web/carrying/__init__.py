"""What passes between phones as a code or a link."""

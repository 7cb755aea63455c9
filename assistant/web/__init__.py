"""The Flask app. A view reads a form, calls one use case and renders."""

"""The pocket edition: what the app needs to run in a phone's browser, with no server."""

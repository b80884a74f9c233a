"""Turning the unread drawings of an import into definitions to fill in."""

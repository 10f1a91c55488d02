"""The one pipeline definition, its runners and their stores."""

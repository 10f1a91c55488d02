"""Tables and sentences against gold."""

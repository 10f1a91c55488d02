"""Typed data that crosses services."""

"""The task of each verb."""

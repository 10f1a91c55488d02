"""The runner on Celery and Redis.

A job's record in Redis says which steps are done, so a Celery message carries only ids, and losing or
repeating one is harmless: a job that no worker reports on is sent again from where it stands.
"""

"""The runner on Celery and Redis.

A job is a set of steps, kept with their data in a ledger in Redis that changes only atomically.
A Celery message says no more than "this stage has a step waiting", so losing or repeating one is
harmless: workers regularly send the missing ones, and take back the steps of workers that have died.
"""

"""Delivering webhooks from the outbox that each commit writes."""

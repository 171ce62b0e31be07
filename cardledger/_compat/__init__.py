"""Keeps the Python names of earlier releases working. Nothing else depends on this folder.

`moved.py` says where each name has gone, `retired/` holds code that only those names use, and
`importer.py` serves them. `cardledger.pth` puts `top_level/` last on the path, so that a program's
own `domain`, `service` or `workers` comes first.
"""

"""The use cases that routes and jobs share. They know neither Flask nor RQ."""

"""Values as JSON documents, and their schemas."""

"""What users say about who is who, kept beside a result."""

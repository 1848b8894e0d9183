"""Statistical models: suggested groups, sense tagging, patterns and pretrained encoders."""

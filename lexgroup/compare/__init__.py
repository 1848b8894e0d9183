"""Compare partitions: disputes, agreement metrics, and sense matching between WordNet versions."""

"""The bench, where values are tried and kept, and the editor that opens beside the preview."""

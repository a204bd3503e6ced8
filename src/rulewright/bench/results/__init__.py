"""What the bench shows of the values that are being tried."""

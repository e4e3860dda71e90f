"""What the API takes and gives. Programs depend on every name here."""

"""Reports on logs from production."""

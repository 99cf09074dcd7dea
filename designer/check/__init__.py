"""Rules, findings and reports. A browser measures; the rules here only judge."""

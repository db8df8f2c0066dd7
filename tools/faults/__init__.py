"""Real faults, brought on while dfstudio writes."""

"""What any long-running program needs: time, logs, metrics, retries, signals and tasks."""

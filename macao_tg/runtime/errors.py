class OperatorError(Exception):
    """A fault that whoever runs the command can fix. Its text is one line that says how."""

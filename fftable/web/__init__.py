"""What every app's views share: the write path, responses and forms for actions."""

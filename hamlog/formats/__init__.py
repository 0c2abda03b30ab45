"""From bytes to events and back: logs, scoresheets and the files that hold them."""

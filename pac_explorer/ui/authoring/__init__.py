"""Writing a lesson, beside the page that it makes."""

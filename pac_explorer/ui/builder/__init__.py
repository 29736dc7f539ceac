"""The dialog in which a class is built without knowing its syntax."""

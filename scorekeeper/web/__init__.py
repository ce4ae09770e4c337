"""The Flask app: access, forms, and one blueprint a topic."""

"""All rules and storage. Imports no Qt."""

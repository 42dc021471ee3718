"""The widgets and brushwork that every screen shares."""

"""The table display, which everyone in the room can see."""

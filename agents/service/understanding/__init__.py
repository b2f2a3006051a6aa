"""From a message to commands, and from commands to the next dialogue state."""

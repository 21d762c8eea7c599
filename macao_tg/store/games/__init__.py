"""Tables, their moves and their deadlines."""

"""The card table: a Mini App that plays the same games as the buttons, over a WebSocket."""

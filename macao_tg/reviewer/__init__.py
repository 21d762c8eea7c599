"""Works out reviews, one at a time and outside the bot's process."""

"""Where the data lives: the models, the engine and its migrations."""

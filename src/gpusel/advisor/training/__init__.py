"""To train a model: which GPU, how many, laid out how, and why."""

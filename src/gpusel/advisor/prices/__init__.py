"""The prices in force for a question, and what to know about them."""

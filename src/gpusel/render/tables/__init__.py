"""Tables that an answer and its report share."""

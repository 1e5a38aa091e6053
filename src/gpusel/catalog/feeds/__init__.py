"""Today's prices, from two public feeds. Only `refresh` touches the network."""

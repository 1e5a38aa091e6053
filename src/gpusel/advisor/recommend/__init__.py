"""From traffic and targets to a ranked list of fleets."""

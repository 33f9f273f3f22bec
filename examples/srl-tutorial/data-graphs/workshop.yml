description: The parts of a bicycle, their weights and their suppliers.

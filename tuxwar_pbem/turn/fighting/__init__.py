"""The parts of an encounter and its battle, from who fights together to the pursuit."""

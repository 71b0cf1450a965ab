"""Runs beside Hermes: obeys commands, reports events, decides nothing."""

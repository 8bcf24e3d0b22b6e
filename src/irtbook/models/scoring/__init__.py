"""Applying a calibration to respondents: their scores, predicted answers and simulated answers."""

"""Instances that draw on every part of the paper."""

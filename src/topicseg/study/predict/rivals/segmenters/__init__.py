"""Segmenters from 2012 on."""

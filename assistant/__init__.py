"""Sobremesa, a table companion for Carnuta and Gatitos Glotones."""

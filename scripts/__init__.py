"""Tools for working on Sobremesa. Run each as `python -m scripts.<name>`."""

"""Spanish and English: the catalogues, the template environment, and codes put into words."""

"""A group: its link, its players, its boxes, and erasing."""

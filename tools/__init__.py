"""Scripts for maintainers. They stay out of the wheel."""

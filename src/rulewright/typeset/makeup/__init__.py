"""Page make-up: decides which blocks go on which page, by arithmetic on their heights alone."""

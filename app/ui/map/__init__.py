"""The city on screen and on paper. It knows no campaign mode: each mode hands it an overlay."""

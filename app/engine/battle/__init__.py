"""One battle at the table. It knows no map."""

"""The Router, which answers many queries on one big map."""

"""Mutation testing of a paper: which small changes to its statements and definitions leave it proved."""

"""The formula language: terms, their parser and printers, definedness and exact evaluation."""

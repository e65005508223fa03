"""The bundled papers, one package each. `proofcheck check NAME` finds them by their package's name."""

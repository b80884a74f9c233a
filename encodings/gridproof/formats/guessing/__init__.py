"""`--guess`: reading drawings by convention and by the words of the rules text."""

"""Pure drawing: a scene and a language in, text and a keyboard out."""

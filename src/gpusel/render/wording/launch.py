"""About the printed commands. An answer that prints none leaves these out."""

SENTENCES = {
    "needs_checkpoint": "the launch command needs a checkpoint in {precision}: put its name for {placeholder}",
    "refuses_longer": "The launch command refuses requests over {tokens:,} tokens; give context if some are longer.",
}

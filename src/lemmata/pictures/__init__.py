"""Pictures of puzzles, graphs and gadgets: for a terminal, and as SVG or TikZ."""

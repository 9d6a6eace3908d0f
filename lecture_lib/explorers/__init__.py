"""The explorers behind `ll.explore`: a module for each chapter, on the one engine."""

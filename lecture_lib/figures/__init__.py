"""The drawing code behind `ll.plot`, which the explorers share."""

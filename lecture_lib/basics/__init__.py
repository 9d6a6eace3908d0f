"""What every layer uses: errors, arrays, and numbers and tables as text. No statistics."""

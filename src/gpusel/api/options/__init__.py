"""The one vocabulary. A flag, a Python keyword and a key in a plan file are the same `Option`, so each is
parsed, limited, defaulted and explained in one place."""

"""What the observer sends back: witnesses, revealed values and operations that worked."""

"""What card counting wins: simulated over whole shoes, or exact at one depth."""

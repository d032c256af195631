"""Many coups: sessions, streaks and chips. It reads distributions, and never sees a card."""
